import java.util.Locale;
import java.util.Scanner;

public class Prestamo {
    public static void main(String[] args) {
        Scanner teclado = new Scanner(System.in);
        System.out.println("=== ¿CARO O ASEQUIBLE? ===");
        System.out.println("Escribe el capital, el interés y el plazo:");
        double capital = Double.parseDouble(teclado.nextLine());
        double tasa = Double.parseDouble(teclado.nextLine()) / 100 / 12;
        int plazo = Integer.parseInt(teclado.nextLine());
        double cuota = capital / plazo;
        if (tasa > 0) {
            double factor = Math.pow(1 + tasa, plazo);
            cuota = capital * tasa * factor / (factor - 1);
        }
        double pagado = Math.round(cuota * 100) / 100.0 * plazo;
        System.out.printf(Locale.GERMANY, "Pagarás %,.2f € al mes durante %d meses, %,.2f € en total.%n", cuota, plazo, pagado);
        System.out.println(pagado > capital * 1.2 ? "No es asequible" : "No es caro");
        System.out.println("Pulsa Intro para salir");
        teclado.nextLine();
    }
}
