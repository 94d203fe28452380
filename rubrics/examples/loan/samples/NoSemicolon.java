public class NoSemicolon {
    public static void main(String[] args) {
        System.out.println("Cuota: pendiente")
    }
}
