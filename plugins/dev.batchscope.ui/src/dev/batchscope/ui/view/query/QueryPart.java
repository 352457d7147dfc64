package dev.batchscope.ui.view.query;

import dev.batchscope.core.InputException;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.PastedText;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.SystemChoice;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Question;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** A form for any query, and its answer. As "Will it fit?" it keeps to the one query. */
public final class QueryPart implements Destination {
  private static final String SYSTEM = "system";
  private static final Parameter<Long> LIMIT =
      Parameter.size("limit", "The size limit in force, such as 10MB. Default: the usual one.");

  private final ViewSite site;
  private final List<Query> queries;
  private final Combo query;
  private final Combo system;
  private final Label about;
  private final QueryForm form;
  private final Answer answer;

  @Inject
  public QueryPart(ViewSite site, MPart part) {
    this.site = site;
    String id = part.getElementId();
    queries =
        site.services().queries().stream()
            .filter(one -> one.name().equals(Question.FIT) == id.equals(View.FIT.id()))
            .toList();
    SashForm split = Widgets.filling(Widgets.split(site.page(), SWT.HORIZONTAL));
    Composite left = Widgets.grid(split, 1, 0);
    query = Widgets.wide(Widgets.named(new Combo(left, SWT.READ_ONLY), id + ".query"));
    query.setItems(queries.stream().map(Query::name).toArray(String[]::new));
    query.addListener(SWT.Selection, event -> offer(""));
    Widgets.show(query, queries.size() > 1);
    about = Widgets.wide(Widgets.label(left, "quiet", ""));
    system = Widgets.wide(Widgets.named(new Combo(left, SWT.READ_ONLY), id + "." + SYSTEM));
    system.addListener(SWT.Selection, event -> offer(systemName()));
    form = new QueryForm(left, id, site, this::run);
    Widgets.button(left, id + ".run", id.equals(View.FIT.id()) ? "Check" : "Run", this::run);
    answer = new Answer(split, id, site);
    site.keep(split, id, 32, 68);
    if (id.equals(View.FIT.id())) {
      site.captionWith(() -> "");
    }
    query.select(0);
    site.followCase(
        () -> {
          if (id.equals(View.QUERY.id()) || system.getItemCount() == 0) {
            offer("");
            answer.explain(
                id.equals(View.FIT.id())
                    ? "Choose a file or drop it on the window, or paste an error. No log is needed."
                    : "Fill in the form, and run the query.");
          }
        });
  }

  private String systemName() {
    return system.getText().toLowerCase(Locale.ROOT);
  }

  private Query chosen() {
    return queries.get(query.getSelectionIndex());
  }

  private void offer(String wantedSystem) {
    Query chosen = chosen();
    List<String> systems = chosen instanceof SystemChoice choice ? choice.systems() : List.of();
    system.setItems(systems.stream().map(StringUtils::capitalize).toArray(String[]::new));
    system.select(Math.max(0, systems.indexOf(wantedSystem)));
    Widgets.show(system, !systems.isEmpty());
    Widgets.say(about, chosen.description().get(0));
    List<Parameter<?>> parameters =
        new ArrayList<>(
            chosen instanceof SystemChoice choice
                ? choice.parametersOf(systemName())
                : chosen.parameters());
    if (chosen instanceof Query.OnLog) {
      parameters.add(
          0,
          Parameter.choice(
              Question.LOG,
              "The log that it is about.",
              site.analyzed().stream()
                  .flatMap(analyzed -> analyzed.opened().allLogs().stream())
                  .map(Log::name)
                  .toList()));
    } else if (chosen.name().equals(Question.FIT)) {
      parameters.add(LIMIT);
    }
    form.offer(parameters);
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.Asked asked) {
      Question question = asked.question();
      query.select(query.indexOf(question.query()));
      offer(question.arguments().texts().getOrDefault(SYSTEM, List.of("")).get(0));
      form.fill(question.arguments(), question.pasted());
      run();
    }
  }

  private void run() {
    Query chosen = chosen();
    Arguments typed = form.arguments();
    Optional<PastedText> pasted = form.pasted().map(text -> PastedText.of("The pasted text", text));
    String named = systemName();
    Optional<Analyzed> current = site.analyzed();
    Optional<Log> shown = site.workbench().scope().choice().log();
    answer.explain("Working…");
    site.tasks()
        .run(
            this,
            progress -> {
              Map<String, List<String>> own = new HashMap<>(typed.texts());
              own.keySet()
                  .removeAll(
                      Set.of(Question.LOG, LIMIT.name()).stream()
                          .filter(
                              name ->
                                  chosen.parameters().stream()
                                      .noneMatch(one -> one.name().equals(name)))
                          .toList());
              var arguments = new Arguments(own);
              chosen.parameters().stream()
                  .filter(one -> one.arity() == Parameter.Arity.OPERAND && !arguments.has(one))
                  .findFirst()
                  .ifPresent(
                      missing -> {
                        throw new InputException("Fill in " + missing.name() + ".");
                      });
              if (chosen instanceof Query.OnLog onLog) {
                Analyzed analyzed =
                    current
                        .filter(one -> !one.opened().logs().isEmpty())
                        .orElseThrow(
                            () -> new InputException("This query needs an open case with a log."));
                Log log =
                    typed.texts().getOrDefault(Question.LOG, List.of()).stream()
                        .map(analyzed.opened()::log)
                        .findFirst()
                        .or(() -> shown)
                        .orElseGet(analyzed.opened()::firstFilledLog);
                return onLog
                    .run(analyzed.opened(), log, arguments, analyzed.withContent(), progress)
                    .noting(analyzed.opened().only(log.name()).unread());
              }
              Options options =
                  typed
                      .get(LIMIT)
                      .map(bytes -> Options.DEFAULTS.withLimit(OptionalLong.of(bytes)))
                      .orElseGet(() -> current.map(Analyzed::options).orElse(Options.DEFAULTS));
              if (chosen instanceof SystemChoice choice) {
                Query.Informed asked =
                    choice.informedBy(
                        current.map(Analyzed::opened),
                        arguments.with(SYSTEM, pasted.flatMap(choice::systemOf).orElse(named)),
                        options,
                        progress);
                return choice.run(asked.arguments(), pasted, asked.options(), progress);
              }
              return ((Query.Standalone) chosen).run(arguments, options, progress);
            },
            answer::show,
            answer::explain);
  }

  @Focus
  void focus() {
    form.focus();
  }
}
