package dev.batchscope.report;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Configuration;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Fix;
import dev.batchscope.core.result.Proof;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** A result as one JSON document. Users' scripts depend on its names. */
final class JsonReport {
  static final int SCHEMA = 1;

  private JsonReport() {}

  static void write(Result result, Writer out) throws IOException {
    List<Table> others =
        result.tables().stream()
            .filter(table -> result.sections().get(table.id()).isNil())
            .toList();
    JsonValues.writeIndented(
        Value.fields()
            .put("schema", SCHEMA)
            .putAll(result.sections())
            .put("summary", texts(result.headline()))
            .put("keyFigures", keyFigures(result))
            .put(
                "findings",
                Value.items(result.findings().stream().map(JsonReport::finding).toList()))
            .put("checks", Value.items(result.checks().stream().map(JsonReport::check).toList()))
            .put("notChecked", CheckTables.notChecked(result).toValue())
            .put("tables", tables(others))
            .build(),
        out);
  }

  private static Value keyFigures(Result result) {
    return Value.items(
        result.keyFigures().stream()
            .map(
                figure ->
                    Value.fields()
                        .put("id", figure.id())
                        .put("label", figure.label())
                        .put("value", figure.value())
                        .put("atLeast", figure.isLowerBound())
                        .put("remark", figure.remark())
                        .build())
            .toList());
  }

  private static Value tables(List<Table> tables) {
    FieldsBuilder byId = Value.fields();
    tables.forEach(table -> byId.put(table.id(), table.toValue()));
    return byId.build();
  }

  static Value finding(Finding finding) {
    return Value.fields()
        .put("id", finding.id())
        .put("ref", finding.ref())
        .put("reason", finding.reason().<Value>map(Value.Text::new).orElse(Value.nil()))
        .put("subjects", Value.items(finding.subjects().stream().map(JsonReport::subject).toList()))
        .put(
            "span",
            finding
                .span()
                .<Value>map(
                    span -> Value.fields().put("from", span.from()).put("to", span.to()).build())
                .orElse(Value.nil()))
        .put("causedBy", texts(finding.causes().likely()))
        .put("possiblyCausedBy", texts(finding.causes().possible()))
        .put("severity", finding.severity().label())
        .put("summary", finding.summary())
        .put("explanation", finding.explanation())
        .put("remedy", finding.remedy())
        .put("threshold", finding.threshold())
        .put(
            "evidence", Value.items(finding.evidence().stream().map(JsonReport::evidence).toList()))
        .put(
            "whatIf",
            finding
                .whatIf()
                .<Value>map(
                    whatIf ->
                        Value.fields()
                            .put("log", whatIf.log())
                            .put("settings", texts(whatIf.settings()))
                            .build())
                .orElse(Value.nil()))
        .put("figures", finding.figures())
        .put("tables", tables(finding.tables()))
        .putAll(proof(finding.proof()))
        .build();
  }

  private static Value.Fields proof(Proof proof) {
    FieldsBuilder members = Value.fields();
    if (proof instanceof Proof.Unproven unproven) {
      members.put("fix", Value.nil()).put("unproven", unproven.reason());
    } else if (proof instanceof Fix fix) {
      members.put("fix", fix(fix)).put("unproven", Value.nil());
    }
    return members.build();
  }

  private static Value fix(Fix fix) {
    Function<Function<Configuration, String>, Value> pasted =
        form -> fix.configuration().map(form).<Value>map(Value.Text::new).orElse(Value.nil());
    DoubleFunction<Value> figure =
        value ->
            fix.metric().unit() == Unit.SHARE
                ? new Value.Decimal(value)
                : new Value.Whole(Math.round(value));
    return Value.fields()
        .put("kind", fix.kind())
        .put("settings", fix.settings())
        .put("log", fix.design().log().isEmpty() ? Value.nil() : new Value.Text(fix.design().log()))
        .put("measure", fix.metric().code())
        .put("before", figure.apply(fix.before()))
        .put("after", figure.apply(fix.after()))
        .put("resolves", fix.resolves())
        .put("estimate", fix.isEstimate())
        .put("advice", fix.advice())
        .put("configuration", pasted.apply(Configuration::text))
        .put("yaml", pasted.apply(Configuration::yaml))
        .put("environment", pasted.apply(Configuration::environment))
        .put("notModelled", texts(fix.caveats()))
        .build();
  }

  private static Value evidence(Finding.Evidence evidence) {
    FieldsBuilder fields = Value.fields().put("label", evidence.label());
    if (evidence.ref() instanceof Ref.ToRecord record) {
      fields.put("log", record.log()).put("position", record.position());
    } else if (evidence.ref() instanceof Ref.ToBatch batch) {
      fields.put("log", batch.log()).put("batch", batch.batch() + 1);
    } else if (evidence.ref() instanceof Ref.ToFamily family) {
      fields.put("store", family.store()).put("family", family.family());
    } else if (evidence.ref() instanceof Ref.ToLine line) {
      fields.put("file", line.log()).put("line", line.line());
    } else if (evidence.ref() instanceof Ref.ToSetting setting) {
      fields
          .put("file", setting.file())
          .put("line", setting.line() > 0 ? new Value.Whole(setting.line()) : Value.nil());
    } else if (evidence.ref() instanceof Ref.ToFile file) {
      fields
          .put("file", file.file())
          .put("offset", file.offset() < 0 ? Value.nil() : new Value.Whole(file.offset()));
    }
    return fields.build();
  }

  private static Value texts(List<String> texts) {
    return Value.items(texts.stream().map(Value.Text::new).toList());
  }

  private static Value check(Check check) {
    return Value.fields()
        .put("id", check.id())
        .put("subject", subject(check.subject()))
        .put("target", check.target())
        .put("result", check.outcome().label())
        .put("gaps", texts(check.gaps()))
        .build();
  }

  static Value subject(Subject subject) {
    FieldsBuilder ids = Value.fields();
    subject.path().forEach(part -> ids.put(part.kind(), part.id()));
    return ids.build();
  }
}
