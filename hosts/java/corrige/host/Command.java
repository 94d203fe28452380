package corrige.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;

/** A command that has already finished. Clearing the screen is the only one there is. */
final class Command extends Process {
    static Process run(String command) throws IOException {
        for (String word : command.toLowerCase(Locale.ROOT).split("[ /;&|]")) {
            if (word.equals("cls") || word.equals("clear") || word.equals("reset")) {
                Streams.OUT.print("\033[H\033[2J");
                return new Command();
            }
        }
        // Windows programs set up their console this way, which changes nothing here.
        if (command.toLowerCase(Locale.ROOT).startsWith("cmd")) {
            return new Command();
        }
        throw new IOException("A program being graded cannot start another");
    }

    @Override
    public OutputStream getOutputStream() {
        return OutputStream.nullOutputStream();
    }

    @Override
    public InputStream getInputStream() {
        return InputStream.nullInputStream();
    }

    @Override
    public InputStream getErrorStream() {
        return InputStream.nullInputStream();
    }

    @Override
    public int waitFor() {
        return 0;
    }

    @Override
    public int exitValue() {
        return 0;
    }

    @Override
    public void destroy() {}
}
