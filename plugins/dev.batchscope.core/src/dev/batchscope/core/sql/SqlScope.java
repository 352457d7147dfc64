package dev.batchscope.core.sql;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import java.util.function.Supplier;

/** What a query is about. {@code analysis} is made only when a table asks for it. */
public record SqlScope(
    Case opened, Options options, Supplier<Result> analysis, Progress progress) {}
