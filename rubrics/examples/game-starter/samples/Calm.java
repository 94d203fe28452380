// It has no storms, and its wind never reaches 6.
import java.util.Scanner;

public class Calm {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int left = 30;
        for (int turn = 1; turn <= 15 && left > 0; turn++) {
            System.out.print("(r)ow or (s)ail? ");
            left -= in.next().equals("r") ? 2 : 1 + (int) (Math.random() * 5);
            System.out.println("Day " + turn + ": " + left + " to go");
        }
    }
}
