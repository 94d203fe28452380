import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Mortgage {
    static final BufferedReader KEYS = new BufferedReader(new InputStreamReader(System.in));

    static double ask(String what) throws IOException {
        System.out.print(what + "? ");
        return Double.parseDouble(KEYS.readLine());
    }

    public static void main(String[] args) throws IOException {
        double principal = ask("Principal");
        double rate = ask("APR") / 1200;
        double term = ask("Term");
        double each = rate > 0 ? principal * rate / (1 - Math.pow(1 + rate, -term)) : principal / term;
        System.out.println("MONTHLY\tTOTAL\tVERDICT");
        System.out.println("$" + each + "\t$" + each * term + "\t" + (each * term > 1.2 * principal ? "expensive" : "affordable"));
    }
}
