import java.util.Scanner;

public class Carrera {
    static final int META = 60;
    static final int TURNOS_MAXIMOS = 50;
    static final int FALLOS_MAXIMOS = 3;
    static final int TURNOS_PERDIDOS = 2;
    static final int PASO_MAXIMO = 3;
    static final int CARAS = 10;
    static final int CARA_DEL_TROPIEZO = 7;
    static final double[] PROBABILIDADES = {0.6, 0.4, 0.3, 0.1};
    static final int[] AVANCES = {1, 2, 4, 6};

    public static void main(String[] args) {
        Scanner teclado = new Scanner(System.in);
        int jugador = 0;
        int ordenador = 0;
        int turno = 0;
        int fallos = 0;
        dibujar(turno, jugador, ordenador);
        while (jugador < META && ordenador < META && turno < TURNOS_MAXIMOS) {
            System.out.print("Elige un agujero (1-4): ");
            int agujero = teclado.nextInt() - 1;
            turno++;
            if ((int) (Math.random() * CARAS) == CARA_DEL_TROPIEZO) {
                System.out.println("Tu camello tropieza.");
                turno += TURNOS_PERDIDOS;
            } else if (Math.random() < PROBABILIDADES[agujero]) {
                System.out.println("Aciertas.");
                jugador += AVANCES[agujero];
                fallos = 0;
            } else {
                System.out.println("Fallas.");
                fallos++;
            }
            if (fallos == FALLOS_MAXIMOS) {
                jugador = 0;
                fallos = 0;
            }
            ordenador += 1 + (int) (Math.random() * PASO_MAXIMO);
            dibujar(turno, jugador, ordenador);
        }
        System.out.println(jugador >= META ? "Has ganado." : "Has perdido.");
    }

    static void dibujar(int turno, int jugador, int ordenador) {
        System.out.println("[J]| " + " ".repeat(jugador) + ";--;'");
        System.out.println("[O]| " + " ".repeat(ordenador) + ";--;'");
        System.out.println("Turno: " + turno + "  Casilla: " + jugador);
    }
}
