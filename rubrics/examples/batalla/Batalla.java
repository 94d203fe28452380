import java.util.Scanner;

public class Batalla {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int[] odds = {50, 25, 12};
        int[] damage = {7, 15, 30};
        int[] lands = {90, 60, 40};
        int[] blows = {5, 10, 20};
        int hero = 150;
        int vampire = 60;
        int brewing = 0;
        while (hero > 0 && vampire > 0) {
            int guard = 0;
            if (brewing > 0) {
                brewing--;
                System.out.println("La poción va haciendo efecto");
                if (brewing == 0) hero = 150;
            } else if (hero < 30) {
                System.out.println("El héroe está desmayado");
                hero += 2;
            } else {
                System.out.print("1) Daga  2) Lanza  3) Maza  4) Defenderse  5) Poción: ");
                int choice = keyboard.nextInt();
                if (choice == 5) {
                    brewing = 3;
                } else if (choice == 4) {
                    if (Math.random() < 0.8) guard = 5;
                } else if (Math.random() * 100 < odds[choice - 1]) {
                    vampire -= damage[choice - 1];
                    System.out.println("El héroe acierta");
                } else {
                    System.out.println("El héroe falla");
                }
            }
            if (vampire >= 20) {
                int attack = (int) (Math.random() * 3);
                if (Math.random() * 100 < lands[attack]) {
                    hero -= blows[attack] - guard;
                    System.out.println("El vampiro acierta");
                } else {
                    System.out.println("El vampiro falla");
                }
            } else if (vampire > 0) {
                System.out.println("El vampiro está desmayado");
                vampire += 2;
            }
            System.out.println("Héroe " + hero + ", vampiro " + vampire);
        }
        System.out.println(hero > 0 ? "Gana el héroe" : "Gana el vampiro");
    }
}
