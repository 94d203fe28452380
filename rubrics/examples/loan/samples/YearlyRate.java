import java.util.Scanner;

public class YearlyRate {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Amount, interest and months, please.");
        double amount = in.nextInt();
        double rate = in.nextInt() / 100.0;
        int months = in.nextInt();
        double payment = rate == 0 ? amount / months : amount * rate / (1 - Math.pow(1 + rate, -months));
        System.out.printf("Your payment is %.2f and the total is %.2f%n", payment, payment * months);
        System.out.println(payment * months > 1.2 * amount ? "Expensive!" : "Affordable!");
    }
}
