# yaml-language-server: $schema=../../schema.json
#
# A loan. The program reads three whole numbers, one to a line: the amount, the yearly interest in percent, and the
# months. With r = interest / 1200, the monthly payment is amount * r / (1 - (1 + r) ^ -months), or amount / months
# at 0 %. It shows the payment and the total paid, and calls the loan expensive when the total is over 1.2 times the
# amount, and affordable otherwise.
format: 1
id: loan
title: {es: Cuota de un préstamo, en: The payment on a loan}
language: es
runtimes: [java]

reference: Loan.java

checks:
  - id: builds
    title: {es: El programa compila, en: The program compiles}
    required: true
    probe: builds

  - id: payment
    title: {es: Cuota mensual, en: Monthly payment}
    points: 40
    required: true
    script:
      steps:
        - send: &loan [$amount, $interest, $months]
          numbers: &payment {near: [cuota, mensual*, al mes, payment, monthly], equals: reference, within: 0.01}
      generate: &loans
        count: 12
        seed: 2027
        values:
          amount: {from: 500, to: 90000}
          interest: {from: 1, to: 25}
          months: {one_of: [6, 12, 36, 60, 120]}
    advice:
      es: Divide el interés entre 1200.0, con decimales, y usa Math.pow para la potencia.
      en: Divide the interest by 1200.0, with a decimal point, and use Math.pow for the power.

  - id: total
    title: {es: Total pagado, en: Total paid}
    points: 20
    depends_on: payment
    script:
      steps:
        - send: *loan
          # Rounding the payment first moves the total by up to half a cent a month.
          numbers: {near: [total], equals: reference, within: 0.61}
          then: end
      generate: *loans
    advice:
      es: El total es la cuota multiplicada por los meses.
      en: The total is the payment times the months.

  - id: rating
    title: {es: Caro o asequible, en: Expensive or affordable}
    points: 20
    depends_on: total
    script:
      steps:
        - send: *loan
          same_answer:
            - [caro, expensive, no es asequible, not affordable]
            - [asequible, affordable, no es caro, not expensive]
      generate: *loans
    advice:
      es: Compara el total con 1.2 veces el importe.
      en: Compare the total with 1.2 times the amount.

  - id: no_interest
    title: {es: Préstamo sin interés, en: A loan without interest}
    points: 20
    script:
      steps:
        - {send: [$amount, 0, $months], numbers: *payment}
      cases:
        - {amount: 1200, months: 24}
        - {amount: 1000, months: 3}
    advice:
      es: Con interés 0 la fórmula divide entre cero; trata ese caso aparte con un if.
      en: At 0 % the formula divides by zero; handle that case apart, with an if.

samples:
  - {path: samples/Prestamo.java, score: 100}
  - {path: samples/Mortgage.java, score: 100}
  - {path: samples/YearlyRate.java, expect: {payment: fail}, score: 20}
  - {path: samples/DividesByZero.java, expect: {no_interest: fail, rating: partial}}
  - {path: samples/InterestAsTotal.java, expect: {total: fail, no_interest: partial}}
  - {path: samples/NoSemicolon.java, expect: {builds: fail}}
