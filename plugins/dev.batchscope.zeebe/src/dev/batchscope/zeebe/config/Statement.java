package dev.batchscope.zeebe.config;

import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import dev.batchscope.zeebe.release.ValueForm;
import java.util.List;
import java.util.OptionalLong;
import org.apache.commons.io.FilenameUtils;

/**
 * One place where a known setting is given.
 *
 * @param text the value, which is {@link #HIDDEN} where it has no form that is safe to show
 * @param node empty where it holds for all nodes
 * @param profile the Spring profile under which it holds, or nothing
 * @param line 0 where the file has none for it
 */
public record Statement(
    SettingKey key,
    String text,
    Form form,
    Program program,
    String node,
    String profile,
    String file,
    long line) {
  public static final String HIDDEN = "(not shown)";

  public KnownSetting setting() {
    return key.setting();
  }

  public String name() {
    return key.name();
  }

  public OptionalLong number() {
    return setting().form().number(text);
  }

  public boolean hasValueOf(Statement other) {
    return number().isPresent()
        ? number().equals(other.number())
        : setting().form() == ValueForm.WORDS
            ? text.equalsIgnoreCase(other.text)
            : setting().form().read(text).equals(setting().form().read(other.text))
                && setting().form().accepts(text);
  }

  /**
   * Equal for the statements that compete. Brokers and gateways may rightly differ in what both
   * read.
   */
  public List<Object> rivalry() {
    return List.of(
        setting(),
        key.exporter(),
        setting().reader() == Program.UNKNOWN && program == Program.GATEWAY);
  }

  /** Whether it stands for a variable that no input has. */
  public boolean isUnresolved() {
    return text.startsWith("$") || text.contains("${");
  }

  /** The file without its folders, for a sentence. */
  public String fileName() {
    return FilenameUtils.getName(file);
  }

  /** {@code values.yaml, line 12}. */
  public String place() {
    return file + (line > 0 ? ", line " + line : "");
  }

  public Statement with(String value, String otherNode, String otherFile) {
    return new Statement(key, value, form, program, otherNode, profile, otherFile, line);
  }
}
