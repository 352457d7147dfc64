package dev.batchscope.zeebe.analysis.query.fit;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Wording;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.service.SizeError;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.OverflowMessage;
import dev.batchscope.zeebe.release.SizeChanges;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The engine's two messages that give the sizes of a batch which was too large. */
record OverflowErrors(ErrorContext context) {
  static final String PLACE = "broker";

  private static final Wording RETRY =
      new Wording(
          "exceeded the resulting batch size after processing #",
          "exceeded the resulting batch size after expiring #");
  private static final Wording FAILURE =
      new Wording("ERROR", "without errors", "rejected with", "Expected to write");
  private static final Wording EXCEPTION = new Wording("Exception");
  private static final Wording EXCEPTION_MEMBER = new Wording("\"exception\"");
  private static final Wording NEXT_OBJECT = new Wording("}{", "},{");
  private static final Wording COMMAND = new Wording("Expected to process", "Expected to write");
  private static final int MAX_DISTANCE = 30_000;

  /** The rules of appending, the newest first. */
  private static final List<BrokerVersion> ERAS = SizeRule.firstReleasesOfAppending();

  List<SizeError> all() {
    String text = context.text();
    List<Wording.Match> retries = RETRY.allIn(text).toList();
    List<Wording.Match> failures = withoutCausesOf(retries);
    return Stream.of(
            failures.stream().findFirst().map(first -> overflow(first, failures)),
            OverflowMessage.CLAIM.firstIn(text).map(this::claim),
            retries.stream()
                .findFirst()
                .map(
                    retry ->
                        context
                            .atBroker(PLACE)
                            .outcome(SizeError.Outcome.HARMLESS)
                            .say(
                                "This is not a failure: the engine ended the batch early, and went on with the rest in the next one.")))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The broker logs a retry with the overflow that caused it, which reads like a failure. */
  private List<Wording.Match> withoutCausesOf(List<Wording.Match> retries) {
    String text = context.text();
    var overflows = new TreeMap<Integer, Wording.Match>();
    OverflowMessage.SIZES.allIn(text).forEach(match -> overflows.put(match.start(), match));
    for (Wording.Match retry : retries) {
      // In JSON, the exception may stand before the message that it belongs to.
      Optional.ofNullable(overflows.lowerEntry(retry.start()))
          .map(Map.Entry::getValue)
          .filter(
              before ->
                  between(before.end(), retry.start())
                          .filter(gap -> !NEXT_OBJECT.isIn(gap))
                          .isPresent()
                      && EXCEPTION_MEMBER.isIn(
                          text.substring(Math.max(0, startOf(before) - 200), startOf(before))))
          .or(
              () ->
                  Optional.ofNullable(overflows.higherEntry(retry.start()))
                      .map(Map.Entry::getValue)
                      .filter(
                          after ->
                              between(retry.end(), startOf(after))
                                  .filter(gap -> EXCEPTION.isIn(gap) && !FAILURE.isIn(gap))
                                  .isPresent()))
          .ifPresent(cause -> overflows.remove(cause.start()));
    }
    return List.copyOf(overflows.values());
  }

  private int startOf(Wording.Match sizes) {
    return OverflowMessage.startOf(sizes, context.text());
  }

  private Optional<String> between(int from, int to) {
    return from <= to && to - from <= MAX_DISTANCE
        ? Optional.of(context.text().substring(from, to))
        : Optional.empty();
  }

  private SizeError overflow(Wording.Match sizes, List<Wording.Match> all) {
    OverflowMessage message = OverflowMessage.at(sizes, context.text());
    Limit limit = context.limit();
    BrokerVersion era = eraOf(message);
    SizeRule rule = SizeRule.ofAppending(era);
    ProvenLimit bounds = message.bounds(rule);
    boolean agrees = agrees(message, era);
    if (!agrees && isCut(sizes)) {
      return context
          .atBroker(PLACE)
          .say(
              "A batch was too large for "
                  + limit.setting()
                  + ". The message is cut off within its last number, so it gives no sizes."
                  + context.lookIntoIt());
    }
    long before = message.chargedBefore(rule);
    long after = message.chargedAfter(rule);
    long likeliest = agrees ? limit.bytes() : roundest(bounds);
    String entry = message.entry().isEmpty() ? "the next record" : message.entry();
    long different = all.stream().map(Wording.Match::numbers).distinct().count();
    SizeError error =
        context
            .atBroker(PLACE)
            .limit(likeliest, true)
            .reserve(rule.reserve())
            .part(
                "The records that fitted",
                message.entryCount(),
                before,
                SizeError.Precision.AT_LEAST)
            .part("Refused: " + entry, 1, after - before, SizeError.Precision.AT_LEAST)
            .figure(FitAssessment.LIMIT_FROM, bounds.from())
            .figure(FitAssessment.LIMIT_BELOW, bounds.below().orElseThrow())
            .say(
                "The batch needs at least "
                    + Bytes.exact(after)
                    + ": "
                    + Words.count(message.entryCount(), "record")
                    + " fitted with "
                    + Bytes.exact(before)
                    + ", and "
                    + entry
                    + " did not. More records may have followed."
                    + (different > 1
                        ? " This is the first of "
                            + Words.count(different, "different overflow")
                            + " in the text."
                        : ""))
            .say(
                "So the broker's limit lay between those two sizes"
                    + (agrees
                        ? ", as " + limit.describe() + " does."
                        : ", and was not "
                            + limit.describe()
                            + ". It was probably "
                            + Bytes.exact(likeliest)
                            + ".")
                    + guessedRules(era));
    diagnose(message, commandBefore(startOf(sizes)), error);
    return error.say(
        "Raising "
            + limit.setting()
            + " helps only above "
            + leastThatHelps(message, era)
            + "."
            + context.lookIntoIt());
  }

  private String guessedRules(BrokerVersion era) {
    return context.release().isKnown() || era.equals(ERAS.get(0))
        ? ""
        : " That is by the rules of "
            + era
            + ", which the figures suit best; --broker-version sets the release.";
  }

  private static String leastThatHelps(OverflowMessage message, BrokerVersion era) {
    long finished = message.chargedAfter(SizeRule.of(era));
    return SizeRule.ofAppending(era) == SizeRule.of(era)
        ? Bytes.exact(finished)
        : Bytes.rounded(finished)
            + ", since this release tests the finished batch again at a higher cost for each record";
  }

  private boolean isCut(Wording.Match sizes) {
    return !sizes.within(context.text(), 0, 2).matches("(?s).*\\d\\s?\\].?");
  }

  private boolean agrees(OverflowMessage message, BrokerVersion era) {
    ProvenLimit bounds = message.bounds(SizeRule.ofAppending(era));
    return !bounds.isAbove(context.limit()) && !bounds.isBelow(context.limit());
  }

  /**
   * Without a release, the rules under which the limit in force, or else the roundest, comes out.
   */
  private BrokerVersion eraOf(OverflowMessage message) {
    return context
        .release()
        .version()
        .filter(SizeChanges.EACH_RECORD_IS_TESTED::include)
        .or(() -> ERAS.stream().filter(era -> agrees(message, era)).findFirst())
        .or(
            () ->
                ERAS.stream()
                    .filter(
                        era -> roundest(message.bounds(SizeRule.ofAppending(era))) % Bytes.MIB == 0)
                    .findFirst())
        .orElse(ERAS.get(0));
  }

  /** People configure round limits, so the number with the most trailing zero bits is likeliest. */
  private static long roundest(ProvenLimit bounds) {
    long most = bounds.below().orElseThrow() - 1;
    return bounds.from() >= most
        ? bounds.from()
        : most & -Long.highestOneBit((bounds.from() - 1) ^ most);
  }

  /** The type and intent of the command that the enclosing message describes, or nothing. */
  private String commandBefore(int end) {
    String before = context.text().substring(Math.max(0, end - 4000), end);
    return OverflowMessage.recordIn(
        before.substring(
            COMMAND.allIn(before).mapToInt(Wording.Match::start).max().orElse(before.length())));
  }

  private static void diagnose(OverflowMessage message, String command, SizeError error) {
    String type = message.entry().split(" ", 2)[0];
    long copies = 1 + Math.round((double) message.batchSize() / Math.max(1, message.entrySize()));
    boolean large = message.entrySize() * 100 > message.batchSize();
    String file =
        "about "
            + Bytes.exact(message.entrySize())
            + " ("
            + Bytes.rounded(message.entrySize())
            + ")";
    if (large && copies > 1 && type.equals("PROCESS")) {
      error
          .figure("payloadBytes", message.entrySize())
          .say(
              "A deployment writes one copy of the whole file for each executable process in it. This file has "
                  + file
                  + ", and the batch was full at about "
                  + Words.count(copies, "copy")
                  + ", unless other files came before it. Give each process its own file, and deploy the files one at a time.");
    } else if (large
        && copies > 1
        && (type.equals("DEPLOYMENT") || type.equals("COMMAND_DISTRIBUTION"))) {
      error
          .figure("payloadBytes", message.entrySize())
          .say(
              "This is a deployment of "
                  + file
                  + ", written "
                  + (copies == 2 ? "twice" : "about " + Words.count(copies, "time"))
                  + ": once for each process or decision file, and once as a whole. Make the files smaller, or deploy them one at a time.");
    } else if (message.entryCount() > 100
        && message.batchSize() / message.entryCount() < 2048
        && message.entrySize() < message.batchSize() / 2) {
      error.say(
          "The number of records makes the size: they take "
              + Bytes.exact(message.batchSize() / message.entryCount())
              + " each on average."
              + (command.startsWith("SIGNAL")
                  ? " " + BrokerErrors.BROADCAST
                  : type.equals("PROCESS_EVENT")
                      ? " A signal to very many instances writes such records."
                      : type.equals("PROCESS_INSTANCE")
                          ? " Starting or ending very many children of one scope writes such records."
                          : ""));
    } else if (message.entryCount() == 0) {
      error.say("One record alone is too large.");
    } else if (message.entrySize() * 10 < message.batchSize()) {
      error.say("The refused record is small; the large payload is in those before it.");
    } else if (message.batchSize() * 10 < message.entrySize()) {
      error.say("The refused record holds the large payload; those before it are small.");
    } else {
      error.say(
          copies == 2
              ? "The refused record and those before it are of similar size, as when a batch holds one payload twice."
              : "The refused record is large, and so are some before it: the batch holds several large payloads, or several copies of one.");
    }
  }

  private SizeError claim(Wording.Match claim) {
    long bytes = claim.number(0);
    SizeError error =
        context
            .atBroker(PLACE)
            .reserve(SizeRule.DISPATCHER.reserve())
            .measured("a batch", claim.numberIfAny(0), claim.numberIfAny(1));
    String command = commandBefore(claim.start());
    if (command.startsWith("DEPLOYMENT")) {
      error
          .figure("payloadBytes", bytes / 2)
          .say(
              "This is a deployment of about "
                  + Bytes.exact(bytes / 2)
                  + " ("
                  + Bytes.rounded(bytes / 2)
                  + "), written twice: once for its process, and once as a whole. A file with several executable processes is smaller, and copied for each. Make the files smaller, or deploy them one at a time.");
    } else if (command.startsWith("PROCESS_INSTANCE_CREATION")
        || command.startsWith("JOB COMPLETE")
        || command.startsWith("VARIABLE_DOCUMENT")) {
      error.say(
          "This command writes its variables twice, so they have at most about "
              + Bytes.rounded(bytes / 2)
              + ". Keep large values outside the engine and pass a reference.");
    } else if (command.matches("(PROCESS|WORKFLOW)_INSTANCE .*")) {
      error.say(
          "A step of an element wrote too much. The usual causes are a multi-instance with very many children, and a call activity that passes large variables.");
    }
    return error.say(
        "To let it pass, raise "
            + error.setting()
            + " to "
            + Bytes.exact(bytes + SizeRule.DISPATCHER.reserve())
            + "."
            + context.lookIntoIt());
  }
}
