package dev.batchscope.ui.view.whatif;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.service.Design;
import dev.batchscope.ui.model.OpenCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The case's designs, and the one that is being edited. */
final class Designs {
  private final OpenCase model;
  private int selected;

  Designs(OpenCase model) {
    this.model = model;
  }

  List<Design> all() {
    return model.setup().designs();
  }

  List<Design> filled() {
    return model.setup().filledDesigns();
  }

  /** An empty design stands in while there is none, so that the form is always ready for typing. */
  Design selected() {
    return all().isEmpty() ? new Design(Design.USUAL_NAME, List.of()) : all().get(place());
  }

  private int place() {
    return Math.min(selected, all().size() - 1);
  }

  void select(Design design) {
    selected = Math.max(0, all().indexOf(design));
  }

  /** A blank name leaves the old one. */
  void edit(Design edited) {
    var named =
        new Design(
            edited.name().isBlank() ? selected().name() : edited.name().strip(),
            edited.assignments());
    List<Design> designs = new ArrayList<>(all());
    int place = Math.max(0, place());
    designs.remove(selected());
    designs.add(place, named.distinctFrom(designs));
    keep(designs);
  }

  void add(Design design) {
    keep(Stream.concat(all().stream(), Stream.of(design.distinctFrom(all()))).toList());
    selected = all().size() - 1;
  }

  /** Adds those that are not there yet under some name, and selects the last. */
  void adopt(List<Design> offered) {
    keep(filled());
    for (Design design : offered) {
      all().stream()
          .filter(own -> own.assignments().equals(design.assignments()))
          .findFirst()
          .ifPresentOrElse(this::select, () -> add(design));
    }
  }

  /** Adds them, in place of those of their names. */
  void replace(List<Design> found) {
    Set<String> names = found.stream().map(Design::name).collect(toSet());
    keep(filled().stream().filter(design -> !names.contains(design.name())).toList());
    found.forEach(this::add);
  }

  void deleteSelected() {
    Design gone = selected();
    keep(all().stream().filter(design -> !design.equals(gone)).toList());
  }

  private void keep(List<Design> designs) {
    model.setWhatIf(model.setup().whatIfLog(), List.copyOf(designs));
  }
}
