package dev.batchscope.zeebe.analysis.rules.exporter;

import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.SettingKey;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.release.BrokerSetting;
import dev.batchscope.zeebe.release.ExportFault;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.Optional;
import java.util.OptionalLong;

/** What to do about a failing exporter, with the values that its configuration has. */
record ExportRemedies(ClusterConfiguration configuration, String exporter) {
  private static final String CAMUNDA_EXPORTER = "camundaexporter";

  String of(ExportFault fault) {
    return switch (fault) {
      case TOO_LARGE ->
          smallerRequests()
              + " Or raise "
              + SizeSettings.STORE_REQUEST_SIZE
              + " in the store, and the limit of any proxy before it.";
      case STORE_BLOCKED ->
          "Free disk space in the store, or give it more, until it lifts the block on its indices.";
      case UNINDEXABLE ->
          "Read in the exception which field the store refuses, and correct the mapping or the template of that index.";
      case DENIED -> "Correct the exporter's credentials, or the rights of its user in the store.";
      case OVERLOADED ->
          "Give the store more memory, processors or nodes, or export fewer kinds of record.";
      case UNREACHABLE ->
          "Bring the store back, or correct its address and the network between it and the brokers.";
      case UNKNOWN -> "Read the exception in the application log, and remove its cause.";
    };
  }

  private String smallerRequests() {
    boolean isCamundas = exporter.equals(CAMUNDA_EXPORTER);
    Optional<Statement> records =
        own(KnownSetting.BULK_RECORDS)
            .or(
                () ->
                    configuration
                        .inForce(KnownSetting.STORAGE_BULK_RECORDS)
                        .filter(unused -> isCamundas));
    String lowerRecords =
        records
            .map(ExportRemedies::now)
            .orElseGet(
                () ->
                    nameOf(
                        isCamundas
                            ? SizeSettings.CAMUNDA_EXPORTER_BULK_RECORDS
                            : SizeSettings.BULK_RECORDS));
    if (records.filter(one -> one.number().equals(OptionalLong.of(1))).isPresent()) {
      return "Each request already holds only one record, so that record is too large. Keep large values out of variables.";
    }
    return "Lower "
        + lowerRecords
        + (isCamundas
            ? ""
            : " or "
                + own(KnownSetting.BULK_MEMORY)
                    .map(ExportRemedies::now)
                    .orElseGet(() -> nameOf(SizeSettings.BULK_MEMORY)))
        + ", and restart the brokers.";
  }

  private Optional<Statement> own(KnownSetting setting) {
    return configuration.inForce(
        setting, one -> one.key().exporter().equals(SettingKey.flat(exporter)));
  }

  private static String now(Statement one) {
    return one.name() + " (now " + one.text() + ", in " + one.fileName() + ")";
  }

  private String nameOf(BrokerSetting setting) {
    return SizeSettings.keyIn(configuration.release(), setting)
        .replace(".ID.", "." + (exporter.isEmpty() ? "ID" : exporter) + ".");
  }
}
