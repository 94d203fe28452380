import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Primer número: ");
        int first = input.nextInt();
        System.out.print("Segundo número: ");
        int second = input.nextInt();
        System.out.println("La suma es " + (first + second));
    }
}
