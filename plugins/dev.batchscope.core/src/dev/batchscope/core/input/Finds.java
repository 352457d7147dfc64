package dev.batchscope.core.input;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.batchscope.core.input.JsonFinder.Trouble;
import dev.batchscope.core.input.TextWindow.Place;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of the values that a {@link JsonFinder} passes are handed on, and which broken
 * places are reported. Members come in any order, so a find waits until it is clear that no value
 * around it is the one that is looked for.
 */
final class Finds {
  private static final int MAX_QUOTINGS = 4;
  private static final int MAX_WAITING = 200_000;

  /** An object, or with a {@code quoting} the content of a string that may hold some. */
  private record Find(
      long from,
      long to,
      Place place,
      @Nullable Quoting quoting,
      String member,
      Map<String, String> around,
      boolean flattened) {}

  /** What is shared by the search of a text and those of the strings in it. */
  static final class Search {
    private final JsonShape shape;
    private final MemberNames names;
    private final JsonFinder.Listener listener;
    private boolean stopped;
    private long found;

    /** The line of the latest trouble, until the next find. Otherwise 0. */
    private long troubledLine;

    private int marksSinceTrouble;
    private int marksInTrouble;

    Search(JsonShape shape, JsonFinder.Listener listener) {
      this.shape = shape;
      this.listener = listener;
      names = MemberNames.of(shape);
    }

    void in(TextWindow text) throws IOException {
      new JsonFinder(text, names, new Finds(this, text, null, 0)).run();
    }

    void inMemory(char[] text) {
      inMemory(text, null, 0);
    }

    private void inMemory(char[] chars, @Nullable Find holder, int quotings) {
      var text = new TextWindow(chars);
      try {
        new JsonFinder(text, names, new Finds(this, text, holder, quotings)).run();
      } catch (IOException impossible) {
        throw new UncheckedIOException(impossible);
      }
    }

    /** Whether the broken places together have the marks of what is looked for. */
    boolean sawBrokenOne() {
      return Integer.bitCount(marksInTrouble) >= shape.needed();
    }

    /** What is left of a broken value may break again in its line, which is no further place. */
    private void report(Trouble trouble, Place place, int marks) {
      if (place.line() > troubledLine) {
        listener.trouble(trouble, place.offset(), place.line());
        troubledLine = place.line();
        marksSinceTrouble = 0;
      }
      marksSinceTrouble |= marks;
      marksInTrouble |= marks;
    }
  }

  private final Search search;
  private final TextWindow text;
  private final @Nullable Find holder;
  private final int quotings;
  private final List<OpenValue> open = new ArrayList<>();
  private final List<Find> waiting = new ArrayList<>();

  /** The start and the end of each content in triple quotes that is still in the window. */
  private final LongArrayList tripleQuoted = new LongArrayList();

  private long stringStart = -1;
  private long lastFlattened = -1;
  private long nextQuestion;

  private Finds(Search search, TextWindow text, @Nullable Find holder, int quotings) {
    this.search = search;
    this.text = text;
    this.holder = holder;
    this.quotings = quotings;
    text.keepFrom(this::firstNeeded);
  }

  int depth() {
    return open.size();
  }

  OpenValue innermost() {
    return open.get(open.size() - 1);
  }

  boolean goesOn() {
    if (holder == null && text.position() >= nextQuestion) {
      nextQuestion = text.position() + 4096;
      search.stopped |= !search.listener.goesOn(text.place().offset(), isUndecided());
    }
    return !search.stopped;
  }

  void open(boolean isObject) {
    open.add(new OpenValue(isObject, text.position(), text.place(), waiting.size()));
  }

  void close() {
    OpenValue closed = open.remove(open.size() - 1);
    if (isWanted(closed)) {
      waiting.subList(Math.min(closed.findsBefore, waiting.size()), waiting.size()).clear();
      if (closed.released || text.position() - closed.start > JsonFinder.MAX_CHARS) {
        search.report(Trouble.TOO_LARGE, placeOf(closed.place), closed.marks);
      } else {
        add(closed.start, closed.place, null);
      }
    }
    handOnUnlessUndecided();
  }

  private boolean isWanted(OpenValue value) {
    return Integer.bitCount(value.marks) >= search.shape.needed();
  }

  /** Keeps the text from here on, and returns the position. */
  long beginString() {
    stringStart = text.position();
    return stringStart;
  }

  void endPlainString() {
    stringStart = -1;
  }

  void endString(long from, Quoting quoting, Place place, boolean mayHoldJson) {
    boolean kept = stringStart >= 0;
    stringStart = -1;
    if (quoting == Quoting.TRIPLE) {
      tripleQuoted.add(from);
      tripleQuoted.add(text.position());
    }
    if (!mayHoldJson || quotings == MAX_QUOTINGS || (!open.isEmpty() && isWanted(innermost()))) {
      return;
    }
    if (kept) {
      add(from, place, quoting);
      handOnUnlessUndecided();
    } else {
      search.report(Trouble.TOO_LARGE, placeOf(place), 0);
    }
  }

  void flattened() {
    lastFlattened = text.position();
  }

  void note(String value) {
    OpenValue own = innermost();
    own.noted().put(own.member.text(), value);
    if (open.subList(0, open.size() - 1).stream().noneMatch(OpenValue::mayBeWanted)) {
      search.listener.noted(
          open.size() > 1 ? open.get(open.size() - 2).member.text() : "", own.member.text(), value);
    }
  }

  /** A member in prose is what is left of a value whose start is lost. */
  void strayMember(MemberNames.Name name) {
    boolean again = (name.mark() & search.marksSinceTrouble & 1) != 0;
    if (name.mark() != 0 && (search.troubledLine == 0 || again)) {
      search.report(Trouble.BROKEN, placeOf(text.place()), name.mark());
    }
    search.marksSinceTrouble |= name.mark();
    search.marksInTrouble |= name.mark();
  }

  /** Gives up all open values. {@code atValue} tells whether another value starts right here. */
  void breakOff(Trouble trouble, boolean atValue) {
    List<Place> places = brokenPlaces(atValue);
    int marks = open.stream().mapToInt(value -> value.marks).reduce(0, (one, two) -> one | two);
    open.forEach(this::dropLookalikesIn);
    handOn();
    Trouble kind = holder != null && trouble == Trouble.CUT_OFF ? Trouble.BROKEN : trouble;
    places.forEach(place -> search.report(kind, placeOf(place), marks));
    open.clear();
    tripleQuoted.clear();
  }

  /** Where the values start that are lost. There is none if they seem to be of no concern. */
  private List<Place> brokenPlaces(boolean atValue) {
    OpenValue outermost = open.get(0);

    Optional<OpenValue> first =
        open.stream()
            .filter(value -> value.familiar)
            .findFirst()
            .or(() -> open.stream().filter(value -> value.isObject && !value.released).findFirst());
    if (first.isEmpty()) {
      boolean betweenItems = atValue && !innermost().isObject;
      return outermost.released && !betweenItems ? List.of(text.place()) : List.of();
    }
    OpenValue broken = first.get();
    // A log may quote other JSON in part. That has names, and other text before it in its line.
    if (!broken.familiar
        && !outermost.released
        && (holder != null || (broken.named && !broken.place.startsLine()))) {
      return List.of();
    }
    return open.subList(open.indexOf(broken), open.size()).stream()
        .filter(
            value -> value.equals(broken) || (value.isObject && standsBeside(value.place, broken)))
        .map(value -> value.place)
        .toList();
  }

  /** The lines behind a cut may seem to be part of the cut value, but are not indented further. */
  private static boolean standsBeside(Place place, OpenValue value) {
    return place.startsLine() && place.indent() <= value.place.indent();
  }

  private void dropLookalikesIn(OpenValue value) {
    if (isWanted(value) && value.findsBefore < waiting.size()) {
      waiting
          .subList(value.findsBefore, waiting.size())
          .removeIf(find -> !standsBeside(find.place, value));
    }
  }

  private void add(long from, Place place, @Nullable Quoting quoting) {
    int enclosing = open.size() - 1;
    while (enclosing >= 0 && !open.get(enclosing).isObject) {
      enclosing--;
    }
    String member = holder == null ? "" : holder.member;
    Map<String, String> around = holder == null ? Map.of() : holder.around;
    waiting.add(
        new Find(
            from,
            text.position(),
            place,
            quoting,
            enclosing < 0 ? member : open.get(enclosing).member.text(),
            enclosing < 0 ? around : open.get(enclosing).noted(),
            lastFlattened > from));
  }

  private boolean isUndecided() {
    for (int level = open.size() - 1; level >= 0; level--) {
      if (open.get(level).mayBeWanted()) {
        return true;
      }
    }
    return false;
  }

  private void handOnUnlessUndecided() {
    if (!waiting.isEmpty() && (waiting.size() > MAX_WAITING || !isUndecided())) {
      handOn();
    }
    if (open.isEmpty()) {
      tripleQuoted.clear();
    }
  }

  private void handOn() {
    long before = search.found;
    for (Find find : waiting) {
      if (find.quoting == null) {
        handOn(find);
      } else {
        search.inMemory(
            find.quoting.unescape(text.copy(find.from, find.to)),
            new Find(0, 0, placeOf(find.place), null, find.member, find.around, false),
            quotings + 1);
      }
    }
    waiting.clear();
    for (OpenValue value : open) {
      value.findsBefore = 0;
      value.released |= search.found > before;
    }
  }

  private void handOn(Find find) {
    search.found++;
    Place place = placeOf(find.place);
    try {
      search.listener.found(
          new FoundJson(jsonOf(find), place, find.member, find.around, find.flattened));
      search.troubledLine = 0;
    } catch (IOException failure) {
      search.troubledLine = 0;
      search.marksInTrouble = -1;
      search.listener.trouble(
          failure instanceof StreamConstraintsException ? Trouble.TOO_LARGE : Trouble.BROKEN,
          place.offset(),
          place.line());
    }
  }

  private Place placeOf(Place own) {
    return holder == null ? own : holder.place;
  }

  /** The find's text, with JSON's own strings in place of triple quotes. */
  private char[] jsonOf(Find find) {
    int first = Arrays.binarySearch(tripleQuoted.elements(), 0, tripleQuoted.size(), find.from);
    var json = new StringBuilder();
    long copied = find.from;
    for (int at = -first - 1;
        at < tripleQuoted.size() && tripleQuoted.getLong(at) < find.to;
        at += 2) {
      long from = tripleQuoted.getLong(at);
      long to = tripleQuoted.getLong(at + 1);
      json.append(text.copy(copied, from - 2));
      JsonStringEncoder.getInstance().quoteAsString(new String(text.copy(from, to)), json);
      copied = to + 2;
    }
    char[] rest = text.copy(copied, find.to);
    return json.isEmpty() ? rest : json.append(rest).toString().toCharArray();
  }

  /** Lets go of whatever has grown too long to be found, and says what the window must keep. */
  private long firstNeeded() {
    long first = text.position();
    long earliest = first - JsonFinder.MAX_CHARS;
    for (OpenValue value : open) {
      if (!value.released && value.start < earliest) {
        dropLookalikesIn(value);
        value.released = true;
      }
    }
    if (!waiting.isEmpty() && (waiting.get(0).from < earliest || !isUndecided())) {
      handOn();
    }
    stringStart = stringStart < earliest ? -1 : stringStart;
    for (OpenValue value : open) {
      first = value.released ? first : Math.min(first, value.start);
    }
    first = waiting.isEmpty() ? first : Math.min(first, waiting.get(0).from);
    first = stringStart < 0 ? first : Math.min(first, stringStart);
    int stale = 0;
    while (stale < tripleQuoted.size() && tripleQuoted.getLong(stale) < first) {
      stale += 2;
    }
    tripleQuoted.removeElements(0, stale);
    return first;
  }
}
