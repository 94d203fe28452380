package corrige.host;

import java.io.Flushable;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Stands in for java.io.Console, which cannot be extended and would read the terminal behind the host's back. */
public final class Terminal implements Flushable {
    Terminal() {}

    public String readLine() {
        return new String(Play.current.read(), StandardCharsets.UTF_8);
    }

    public String readLine(String format, Object... arguments) {
        return format(format, arguments).readLine();
    }

    public char[] readPassword() {
        return readLine().toCharArray();
    }

    public char[] readPassword(String format, Object... arguments) {
        return readLine(format, arguments).toCharArray();
    }

    public Terminal format(String format, Object... arguments) {
        Streams.OUT.print(String.format(format, arguments));
        return this;
    }

    public Terminal printf(String format, Object... arguments) {
        return format(format, arguments);
    }

    public PrintWriter writer() {
        return new PrintWriter(Streams.OUT, true, charset());
    }

    public Reader reader() {
        return new InputStreamReader(Streams.KEYBOARD, charset());
    }

    public Charset charset() {
        return StandardCharsets.UTF_8;
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {}
}
