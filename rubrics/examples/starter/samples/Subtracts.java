import java.util.Scanner;

public class Subtracts {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.println("Escribe dos números:");
        System.out.println("Resultado: " + (input.nextInt() - input.nextInt()));
    }
}
