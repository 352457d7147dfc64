package dev.batchscope.zeebe.read.text;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.TextLog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.jspecify.annotations.Nullable;

/** Decides for each line whether it begins an entry or continues one. */
final class EntryAssembler implements FileLines.Listener {
  private static final Pattern EXCEPTION =
      Pattern.compile(
          "Caused by: |\\s++\\S|(?:[a-z]\\w*+\\.){2,20}[A-Z][\\w$]*(?:Exception|Error)\\b");
  private static final Pattern VIEWERS_DATE =
      Pattern.compile("[A-Z][a-z]{2,8} \\d{1,2}, \\d{4}, \\d{1,2}:\\d\\d.{0,20}");
  private static final int MAX_HELD_LINES = 10_000;

  /**
   * A line that waits for the rest of itself, or for the header that a reversed log prints after
   * it.
   */
  private record Held(String text, FileLines.Place place) {}

  private final Wrappers wrappers = new Wrappers();
  private final Map<String, List<Held>> partial = new HashMap<>();
  private final Map<String, List<Held>> early = new HashMap<>();
  private final EntryQueue entries;
  private final LogText.Listener listener;
  private final boolean isReversed;
  private @Nullable JsonBlock block;
  private boolean isAfterText;
  private final Set<String> withOwnTimes = new HashSet<>();
  private int heldLines;
  private long lastCollected;
  private long direction;
  private long end;

  EntryAssembler(
      Consumer<Entry> sink, LogText.Listener listener, boolean isReversed, boolean keepsAll) {
    this.listener = listener;
    this.isReversed = isReversed;
    entries = new EntryQueue(sink, keepsAll);
  }

  /**
   * Whether the collector's times mostly fall, as they do in an export that puts the newest line
   * first.
   */
  boolean seemsReversed() {
    return direction < 0;
  }

  @Override
  public void line(String text, FileLines.Place place) {
    end = place.to();
    listener.line(text);
    if (block != null) {
      if (!block.isCutBy(text) && !block.add(text)) {
        return;
      }
      endBlock(block);
      block = JsonBlock.opensIn(text) ? new JsonBlock(text, place) : null;
    } else if (!isAfterText && JsonBlock.opensIn(text)) {
      block = new JsonBlock(text, place);
    } else if (text.indexOf(0, 1) > 0 && !text.startsWith("\0\0")) {
      listener.lost(
          Damage.Type.BROKEN_TEXT,
          place.from(),
          "Line "
              + Words.number(place.number())
              + " holds zero bytes, as when UTF-16 is appended to a file in another encoding. Save each part as a file of its own.");
    } else {
      take(wrappers.strip(text), place);
    }
  }

  @Override
  public void tooLong(FileLines.Place place) {
    listener.lost(
        Damage.Type.BEYOND_LIMIT,
        place.from(),
        "Line "
            + Words.number(place.number())
            + " is longer than "
            + Bytes.rounded(FileLines.MAX_LINE_BYTES)
            + ", and is left out. Save the log with each entry on a line of its own.");
  }

  void finish() {
    if (block != null) {
      endBlock(block);
    }
    for (String stream : List.copyOf(partial.keySet())) {
      take(new Wrapped(stream, null, null, "", false), new FileLines.Place(end, end, 0));
    }
    entries.finish();
  }

  private void endBlock(JsonBlock whole) {
    String text = whole.text();
    Wrapped around = Wrapped.plain(text);
    FileLines.Place place = whole.upTo(end);
    if (!text.substring(1).stripLeading().startsWith("\"")) {
      take(JsonLine.pasted(text), around, place);
    } else {
      takeJson(around, place);
    }
  }

  private void take(Wrapped line, FileLines.Place place) {
    if (line.isPartial() && heldLines < MAX_HELD_LINES) {
      hold(partial, line, place);
      return;
    }
    List<Held> parts = release(partial, line.stream());
    if (!parts.isEmpty()) {
      take(
          line.with(
              Wrappers.plain(parts.stream().map(Held::text).collect(joining()) + line.text())),
          from(parts, place));
      return;
    }
    Stamp collected = line.collected();
    if (collected != null) {
      direction += lastCollected == 0 ? 0 : Long.signum(collected.millis() - lastCollected);
      lastCollected = collected.millis();
    }
    String text = line.text();
    if (!((text.startsWith("{\"") || text.startsWith("[{\"") || text.startsWith("{ \""))
        && takeJson(line, place))) {
      takeText(line, place);
    }
  }

  private void takeText(Wrapped line, FileLines.Place place) {
    String text = line.text();
    Stamp collected = line.collected();
    Header header = Header.at(text, 0);
    if (header != null) {
      withOwnTimes.add(line.stream());
    } else if (collected != null
        && line.letter() == null
        && !withOwnTimes.contains(line.stream())) {
      header = Header.after(collected, text);
    }
    if (header != null) {
      isAfterText = true;
      begin(
          new Entry(
              line.stream(),
              header.stamp().seenAt(collected),
              header.level(),
              header.context(),
              "",
              text.substring(header.end())),
          place);
    } else if (collected != null
        && line.letter() != null
        && !((isReversed || entries.isOpen(line.stream()))
            && EXCEPTION.matcher(text).lookingAt())) {
      isAfterText = true;
      begin(new Entry(line.stream(), collected, line.letter(), "", "", text), place);
    } else if (isReversed && collected != null && heldLines < MAX_HELD_LINES) {
      hold(early, line, place);
    } else {
      continueWith(line, place);
    }
  }

  private void continueWith(Wrapped line, FileLines.Place place) {
    String text = line.text();
    Stamp stamp = Header.stampAt(text, 0);
    if (stamp != null && stamp.clock() != TextLog.Clock.UNDATED) {
      listener.lost(
          Damage.Type.BROKEN_TEXT,
          place.from(),
          "Line "
              + Words.number(place.number())
              + " starts with a time but has no level, so it counts as a part of the entry before. It is cut or wrapped, or has an unknown layout.");
    }
    if (text.length() < 50 && text.contains(", 2") && VIEWERS_DATE.matcher(text).matches()) {
      entries.close(line.stream());
    } else {
      entries.add(line.stream(), text, place.to());
    }
  }

  /** Returns whether the line was one of a JSON log, and not just some JSON in a message. */
  private boolean takeJson(Wrapped line, FileLines.Place place) {
    var taken = new MutableBoolean();
    String text = StringUtils.stripEnd(line.text(), ", ");
    boolean isWhole =
        JsonLine.read(
            text, object -> taken.setValue(take(object, line, place) || taken.booleanValue()));
    boolean isLost =
        !isWhole
            && !text.endsWith("}]")
            && (taken.booleanValue()
                || text.contains("\"severity\"")
                || text.startsWith("{\"log\""));
    if (isLost) {
      listener.lost(
          Damage.Type.BROKEN_TEXT,
          place.from(),
          "An entry's JSON that starts in line "
              + Words.number(place.number())
              + " is cut or broken, and is left out.");
    }
    return taken.booleanValue() || isLost;
  }

  private boolean take(JsonLine object, Wrapped around, FileLines.Place place) {
    Optional<Entry> entry = object.entry(around);
    Optional<Wrapped> printed = entry.isPresent() ? Optional.empty() : object.printed(around);
    entry.ifPresent(own -> begin(own, place));
    printed.ifPresent(
        carried -> {
          List<String> lines =
              carried.isPartial()
                  ? List.of()
                  : new ArrayList<>(Wrappers.plain(carried.text()).lines().toList());
          if (lines.isEmpty()) {
            take(carried, place);
          } else if (isReversed) {
            Collections.reverse(lines);
          }
          lines.forEach(text -> take(carried.with(text), place));
        });
    isAfterText &= entry.isEmpty() && printed.isEmpty();
    return entry.isPresent() || printed.isPresent();
  }

  private void begin(Entry entry, FileLines.Place place) {
    List<Held> rest = release(early, entry.stream());
    entries.begin(entry, from(rest, place));
    for (int at = rest.size() - 1; at >= 0; at--) {
      entries.add(entry.stream(), rest.get(at).text(), place.to());
    }
  }

  private void hold(Map<String, List<Held>> held, Wrapped line, FileLines.Place place) {
    held.computeIfAbsent(line.stream(), unused -> new ArrayList<>())
        .add(new Held(line.text(), place));
    heldLines += weightOf(line.text());
  }

  /** A long line counts as several, so that the bound on lines is one on memory too. */
  private static int weightOf(String line) {
    return 1 + line.length() / 2_048;
  }

  private List<Held> release(Map<String, List<Held>> held, String stream) {
    List<Held> lines = held.isEmpty() ? null : held.remove(stream);
    if (lines == null) {
      return List.of();
    }
    lines.forEach(line -> heldLines -= weightOf(line.text()));
    return lines;
  }

  private static FileLines.Place from(List<Held> earlier, FileLines.Place last) {
    return earlier.isEmpty()
        ? last
        : new FileLines.Place(
            earlier.get(0).place().from(), last.to(), earlier.get(0).place().number());
  }
}
