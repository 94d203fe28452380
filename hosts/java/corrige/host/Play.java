package corrige.host;

import java.nio.charset.StandardCharsets;

/** One play: what the grader sent ahead, and what the program has used since its last read. */
final class Play {
    private static final int MAX_UNWINDS = 200;
    private static final long REPORT_EVERY_NANOS = 20_000_000;
    private static final int NO_LOOP = -1;
    private static final int EVERY_LOOP = -2;
    private static final int MOST_LOOP_RECORDS = 3000;
    private static final int MOST_LINE_RECORDS = 20_000;
    private static final String TURN = "T";
    private static final String END_OF_INPUT = "E";
    private static final String NO_LINES = "0";
    private static final int ALL_LINES = 2;

    /** Unwinds a program whose play is over. The student's handlers are patched to let it through. */
    private static final class Abandon extends Throwable {
        private static final long serialVersionUID = 1;

        Abandon() {
            super(null, null, false, false);
        }
    }

    static volatile Play current;

    private final Wire wire;
    private final Thread main = Thread.currentThread();
    private final String[] forecast;
    private final int linesAt;
    private final boolean traced;
    private final int watchedLoop;
    private final boolean tellsAllLines;
    private boolean inputHasEnded;
    private int loopRecords;
    private int lineRecords;
    /** In a traced play, the events expected next, each with its answer. */
    private String[] expected = {};
    private int nextExpected;
    private int nextDraw = 2;
    private int nextLine;
    private long printed;
    private int drawn;
    private int slept;
    private int unwinds;
    private long clockNanos;
    private long reportedAt = System.nanoTime();
    private volatile boolean over;
    /** Whether the program has seen anything that could differ between two runs. */
    boolean disturbed;
    /** The command that abandoned this play, if one did. */
    volatile String[] nextBegin;

    Play(Wire wire, String[] begin) {
        this.wire = wire;
        traced = begin[0].equals("P");
        forecast = traced ? new String[0] : begin;
        linesAt = traced ? 0 : 2 + Integer.parseInt(begin[1]);
        nextLine = linesAt;
        watchedLoop = traced ? Integer.parseInt(begin[1]) : NO_LOOP;
        if (traced) {
            expected = begin;
            nextExpected = 3;
        }
        tellsAllLines = traced && Integer.parseInt(begin[2]) >= ALL_LINES;
        Trace.reset(traced && !begin[2].equals(NO_LINES));
        wire.record("B");
    }

    void show(byte[] bytes, int offset, int length) {
        checkAlive();
        wire.write(bytes, offset, length);
        printed += length;
        if (printed > wire.outputLimit) {
            wire.dropFlood();
            stop("F");
        }
        tellLine();
    }

    /** The next line of input, without its ending; null once the input has ended. */
    synchronized byte[] read() {
        checkAlive();
        if (inputHasEnded) {
            // Reading on for ever is a loop like sleeping for ever.
            sleep(0);
            return null;
        }
        tellLine();
        String site = Long.toString(CallStack.here().site());
        tellVariables(false);
        wire.record("R " + site);
        startTurn();
        disturbed = true;
        clockNanos += 1_000_000_000;
        if (nextLine < forecast.length && forecast[nextLine].equals(site)) {
            nextLine += 2;
            return Wire.decode(forecast[nextLine - 1]);
        }
        nextLine = forecast.length;
        String line = answer(site);
        inputHasEnded = line.equals(END_OF_INPUT);
        return inputHasEnded ? null : Wire.decode(line);
    }

    private void startTurn() {
        printed = 0;
        drawn = 0;
        slept = 0;
        // The grader counts CPU time from the last turn that it has heard of.
        if (System.nanoTime() - reportedAt > REPORT_EVERY_NANOS) {
            wire.flush();
            reportedAt = System.nanoTime();
        }
    }

    /** The program is at the head of a loop. */
    void loop(int loop) {
        tellLine();
        if (loop == watchedLoop) {
            turn();
        } else if (watchedLoop == EVERY_LOOP && loopRecords < MOST_LOOP_RECORDS && !over) {
            loopRecords++;
            wire.record("H " + loop);
        }
    }

    private synchronized void turn() {
        checkAlive();
        tellVariables(false);
        tellPlace();
        wire.record(TURN);
        startTurn();
        answer(TURN);
    }

    private void tellPlace() {
        if (Trace.everyLine) {
            wire.record("V " + CallStack.here().place());
        }
    }

    private void tellLine() {
        if (tellsAllLines && !over && ++lineRecords <= MOST_LINE_RECORDS) {
            tellPlace();
        }
    }

    /** The program has caught it. Only the JDK's own errors are described, so that none of the student's code runs. */
    void tellError(Throwable error) {
        if (tellsAllLines && !over && error.getClass().getClassLoader() == null && ++lineRecords <= MOST_LINE_RECORDS) {
            wire.record("Y " + Wire.encode(error.toString()));
        }
    }

    void tellVariables(boolean withLine) {
        if (traced && !over && !(withLine && ++lineRecords > MOST_LINE_RECORDS)) {
            String news = Trace.news();
            if (!news.isEmpty()) {
                wire.record("V " + (withLine ? CallStack.here().place() : CallStack.NOWHERE) + news);
            }
        }
    }

    /** The share of {@code count} whole numbers from {@code low}, or of the unit interval if the count is 0. */
    synchronized double draw(long low, long count) {
        checkAlive();
        CallStack stack = CallStack.here();
        if (++drawn > wire.drawLimit) {
            stop("L " + stack.place());
        }
        String site = Long.toString(stack.site());
        tellPlace();
        wire.record("D " + site + " " + stack.line() + " " + low + " " + count);
        disturbed = true;
        return Double.parseDouble(nextDraw < linesAt ? forecast[nextDraw++] : answer(site));
    }

    private String answer(String event) {
        if (nextExpected < expected.length && expected[nextExpected].equals(event)) {
            nextExpected += 2;
            return expected[nextExpected - 1];
        }
        String[] command = wire.receive();
        if (!command[0].equals("A")) {
            nextBegin = command;
            over = true;
            checkAlive();
        }
        reportedAt = System.nanoTime();
        expected = command;
        nextExpected = 2;
        return command[1];
    }

    void sleep(long nanos) {
        checkAlive();
        clockNanos += nanos;
        if (++slept > wire.sleepLimit) {
            stop("L " + CallStack.here().place());
        }
    }

    /** Each look at the clock moves it, so that a loop that waits on it ends. */
    long elapsedNanos() {
        disturbed = true;
        clockNanos += 1_000_000;
        return clockNanos;
    }

    /** The next call. An earlier one may have read to the end of the input. */
    synchronized String readCall() {
        inputHasEnded = false;
        byte[] line = read();
        return line == null ? "" : new String(line, StandardCharsets.UTF_8);
    }

    void tell(String fields) {
        if (!over) {
            wire.record("Z " + fields);
        }
    }

    /** Gives its place and its description, as a record has them. */
    String tellRaised(Throwable thrown) {
        Throwable error = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null
                ? thrown.getCause()
                : thrown;
        String description;
        try {
            description = String.valueOf(error.toString());
        } catch (Throwable alsoFailed) {
            description = error.getClass().getName();
        }
        String fields = CallStack.place(error.getStackTrace()) + " " + Wire.encode(description);
        StringBuilder classes = new StringBuilder();
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
            classes.append(' ').append(Wire.encode(Calls.simpleName(type.getName())));
        }
        tell("raised " + fields + classes);
        return fields;
    }

    void reportFixedSeed() {
        checkAlive();
        wire.record("S " + CallStack.here().place());
    }

    boolean isOver() {
        return over;
    }

    /** Reports how the play ended, unless that is already known. */
    void end(String ending) {
        synchronized (wire) {
            if (!over) {
                if (!ending.equals("M")) {
                    tellVariables(false);
                }
                over = true;
                wire.record(ending);
                wire.flush();
            }
        }
    }

    void stop(String ending) {
        end(ending);
        checkAlive();
    }

    private void checkAlive() {
        if (!over) {
            return;
        }
        if (++unwinds > MAX_UNWINDS) {
            Wire.leave();
        }
        if (Thread.currentThread() != main) {
            main.interrupt();
        }
        Play.<RuntimeException>raise(new Abandon());
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void raise(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
