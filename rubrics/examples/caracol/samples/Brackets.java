// The base exercise only, with a misplaced bracket in the starting depth.
public class Brackets {
    public static void main(String[] args) {
        int metros = (int) (Math.random() * 20 - 10 + 1) + 10;
        int fecha = 1;
        do {
            int sube = (int) (Math.random() * 4) + 1;
            int baja = (int) (Math.random() * 3);
            metros = metros - sube + baja;
            System.out.println("Fecha " + fecha + ", sube " + sube + ", baja " + baja + ", queda a " + metros);
            for (int i = 0; i <= 20; i++) {
                System.out.println((i == metros ? "H @/ H " : "H    H ") + i);
            }
            fecha++;
        } while (metros > 0);
    }
}
