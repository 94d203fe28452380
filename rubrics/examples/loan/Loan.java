import java.util.Scanner;

public class Loan {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Importe: ");
        int amount = input.nextInt();
        System.out.print("Interés anual (%): ");
        double rate = input.nextInt() / 1200.0;
        System.out.print("Meses: ");
        int months = input.nextInt();

        double payment = rate == 0 ? (double) amount / months : amount * rate / (1 - Math.pow(1 + rate, -months));
        double total = payment * months;
        System.out.printf("Cuota: %.2f%n", payment);
        System.out.printf("Total: %.2f%n", total);
        System.out.println(total > 1.2 * amount ? "Es caro." : "Es asequible.");
    }
}
