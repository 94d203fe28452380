import java.util.Scanner;

public class InterestAsTotal {
    public static void main(String[] args) {
        Scanner lector = new Scanner(System.in);
        System.out.println("Cantidad prestada");
        int cantidad = lector.nextInt();
        System.out.println("Porcentaje");
        double i = lector.nextInt() / 1200.0;
        System.out.println("Duración");
        int meses = lector.nextInt();
        double mensualidad = i == 0 ? cantidad / meses : cantidad * i / (1 - Math.pow(1 + i, -meses));
        System.out.printf("Mensualidad -> %.2f%n", mensualidad);
        System.out.printf("Total -> %.2f%n", mensualidad * meses - cantidad);
        System.out.println(mensualidad * meses > 1.2 * cantidad ? "CARO" : "ASEQUIBLE");
    }
}
