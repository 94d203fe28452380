import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int miles = 30;
        int day = 0;
        while (miles > 0 && day < 15) {
            day++;
            System.out.print("1) Remar  2) Vela: ");
            if (keyboard.nextInt() == 1) {
                miles -= 2;
            } else {
                miles -= 1 + (int) (Math.random() * 6);
            }
            if (Math.random() < 0.2) {
                System.out.println("Tormenta");
                miles += 3;
            }
            System.out.println("Día " + day + " - quedan " + miles + " millas");
        }
        System.out.println(miles <= 0 ? "En puerto" : "A la deriva");
    }
}
