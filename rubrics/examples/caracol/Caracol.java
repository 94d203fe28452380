public class Caracol {
    public static void main(String[] args) {
        int well = 20;
        int depth = 10 + (int) (Math.random() * 11);
        int water = 0;
        int day = 0;
        System.out.println("El caracol cae a " + depth + " m");
        while (depth > 0 && day < 50) {
            day++;
            int best = 4;
            if (day > 10) best = 3;
            if (day > 20) best = 2;
            depth -= 1 + (int) (Math.random() * best);
            depth += (int) (Math.random() * 3);
            if (Math.random() < 0.35) {
                System.out.println("Pasa un coche");
                depth += 2;
            }
            double sky = Math.random();
            if (sky < 0.05) {
                water += 5;
            } else if (sky < 0.15) {
                water += 2;
            }
            if (depth > well - water) depth = well - water;
            System.out.println("Jornada " + day + ": el caracol está a " + depth + " m");
            for (int row = 0; row <= well; row++) {
                System.out.println(row == depth ? "| @y |" : row > well - water ? "|~~~~|" : "|    |");
            }
            System.out.println("+----+");
        }
        System.out.println(depth > 0 ? "El caracol ha muerto" : "El caracol ha salido");
    }
}
