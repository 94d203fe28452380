import java.util.Scanner;

public class DividesByZero {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Monto: ");
        int monto = sc.nextInt();
        System.out.print("Tasa: ");
        double r = sc.nextInt() / 1200.0;
        System.out.print("Número de cuotas: ");
        int n = sc.nextInt();
        double cuota = monto * r / (1 - Math.pow(1 + r, -n));
        System.out.println("Valor de la cuota = " + cuota);
        System.out.println("Total de las " + n + " cuotas = " + cuota * n);
        System.out.println(cuota * n > 2 * monto ? "Crédito caro" : "Crédito asequible");
    }
}
