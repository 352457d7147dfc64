package dev.batchscope.kafka.read.internal;

import dev.batchscope.core.result.Ref;
import java.util.function.Supplier;

/**
 * The records of an internal topic that could not be decoded.
 *
 * @param what names the type and version of the first unknown one
 */
public record PassedOver(long unknown, long cut, String what, Ref firstUnknown, Ref firstCut) {
  public static final PassedOver NONE = new PassedOver(0, 0, "", Ref.NONE, Ref.NONE);

  /** The same, and this record if it is one of them. */
  public PassedOver and(InternalRecord record, Supplier<Ref> place) {
    if (record instanceof InternalRecord.Unknown later) {
      return and(new PassedOver(1, 0, later.what(), place.get(), Ref.NONE));
    }
    return record instanceof InternalRecord.Cut
        ? and(new PassedOver(0, 1, "", Ref.NONE, place.get()))
        : this;
  }

  public PassedOver and(PassedOver more) {
    return new PassedOver(
        unknown + more.unknown,
        cut + more.cut,
        unknown > 0 ? what : more.what,
        unknown > 0 ? firstUnknown : more.firstUnknown,
        cut > 0 ? firstCut : more.firstCut);
  }

  public boolean isEmpty() {
    return unknown + cut == 0;
  }
}
