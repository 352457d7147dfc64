package dev.batchscope.core.app;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a result for the cache, and reads it back. It knows the few types that results are made
 * of, and builds no class from outside the model. Jackson could do this too, but starting it would
 * add about 200 ms to every repeated analysis.
 */
final class ResultCodec {
  private static final Pattern MODEL =
      Pattern.compile("dev\\.batchscope\\.core\\.(result|model)\\.[\\w$]+");

  private final Map<String, Integer> textNumbers = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final List<Class<?>> types = new ArrayList<>();
  private final Map<Class<?>, List<Method>> accessors = new HashMap<>();
  private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();

  private ResultCodec() {}

  static void encode(Result result, OutputStream out)
      throws IOException, ReflectiveOperationException {
    new ResultCodec().write(result, new DataOutputStream(out));
  }

  static Result decode(InputStream in) throws IOException, ReflectiveOperationException {
    return (Result) new ResultCodec().read(new DataInputStream(in));
  }

  private void write(Object value, DataOutputStream out)
      throws IOException, ReflectiveOperationException {
    if (value instanceof String text) {
      // The checks of thousands of partitions repeat a few sentences.
      Integer known = textNumbers.putIfAbsent(text, textNumbers.size());
      out.write(known == null ? 's' : 'r');
      out.writeInt(known == null ? text.length() : known);
      out.writeChars(known == null ? text : "");
    } else if (value instanceof Double number) {
      out.write('d');
      out.writeDouble(number);
    } else if (value instanceof Number number) {
      out.write(value instanceof Long ? 'l' : 'i');
      out.writeLong(number.longValue());
    } else if (value instanceof Boolean flag) {
      out.write(flag ? 't' : 'f');
    } else if (value instanceof ByteBuffer buffer) {
      out.write('b');
      out.writeInt(buffer.remaining());
      out.write(new Value.Binary(buffer).toArray());
    } else if (value instanceof List<?> list) {
      writeAll('L', list, out);
    } else if (value instanceof Optional<?> optional) {
      writeAll('O', optional.stream().toList(), out);
    } else if (value instanceof OptionalInt optional) {
      writeAll('I', optional.stream().boxed().toList(), out);
    } else if (value instanceof OptionalDouble optional) {
      writeAll('D', optional.stream().boxed().toList(), out);
    } else if (value instanceof Map<?, ?> map) {
      writeAll(
          'M',
          map.entrySet().stream().map(entry -> List.of(entry.getKey(), entry.getValue())).toList(),
          out);
    } else if (value instanceof Enum<?> constant) {
      writeType(constant.getDeclaringClass(), out);
      out.writeUTF(constant.name());
    } else {
      writeType(value.getClass(), out);
      for (Method accessor : accessorsOf(value.getClass())) {
        write(accessor.invoke(value), out);
      }
    }
  }

  private void writeAll(char tag, List<?> items, DataOutputStream out)
      throws IOException, ReflectiveOperationException {
    out.write(tag);
    out.writeInt(items.size());
    for (Object item : items) {
      write(item, out);
    }
  }

  private void writeType(Class<?> type, DataOutputStream out) throws IOException {
    out.write('T');
    out.writeInt(types.indexOf(type));
    if (!types.contains(type)) {
      if (!(type.isRecord() || type.isEnum()) || !MODEL.matcher(type.getName()).matches()) {
        throw new NotSerializableException(type.getName());
      }
      types.add(type);
      out.writeUTF(type.getName());
    }
  }

  private Object read(DataInputStream in) throws IOException, ReflectiveOperationException {
    return switch (in.readByte()) {
      case 's' -> {
        texts.add(
            ByteBuffer.wrap(in.readNBytes(Character.BYTES * in.readInt()))
                .asCharBuffer()
                .toString());
        yield texts.get(texts.size() - 1);
      }
      case 'r' -> texts.get(in.readInt());
      case 'b' -> ByteBuffer.wrap(in.readNBytes(in.readInt()));
      case 'd' -> in.readDouble();
      case 'l' -> in.readLong();
      case 'i' -> (int) in.readLong();
      case 't' -> true;
      case 'f' -> false;
      case 'L' -> readAll(in.readInt(), in);
      case 'O' -> readAll(in.readInt(), in).stream().findFirst();
      case 'I' -> readAll(in.readInt(), in).stream().mapToInt(Integer.class::cast).findFirst();
      case 'D' -> readAll(in.readInt(), in).stream().mapToDouble(Double.class::cast).findFirst();
      case 'M' ->
          readAll(in.readInt(), in).stream()
              .map(pair -> (List<?>) pair)
              .collect(Collectors.toMap(pair -> pair.get(0), pair -> pair.get(1)));
      default -> readTyped(in);
    };
  }

  private List<Object> readAll(int count, DataInputStream in)
      throws IOException, ReflectiveOperationException {
    List<Object> items = new ArrayList<>();
    while (items.size() < count) {
      items.add(read(in));
    }
    return List.copyOf(items);
  }

  private Object readTyped(DataInputStream in) throws IOException, ReflectiveOperationException {
    int known = in.readInt();
    if (known < 0) {
      String name = in.readUTF();
      types.add(Class.forName(MODEL.matcher(name).matches() ? name : ""));
    }
    Class<?> type = types.get(known < 0 ? types.size() - 1 : known);
    if (type.isEnum()) {
      return type.getField(in.readUTF()).get(null);
    }
    Constructor<?> canonical = constructors.get(type);
    if (canonical == null) {
      canonical =
          type.getConstructor(
              accessorsOf(type).stream().map(Method::getReturnType).toArray(Class<?>[]::new));
      constructors.put(type, canonical);
    }
    return canonical.newInstance(readAll(canonical.getParameterCount(), in).toArray());
  }

  private List<Method> accessorsOf(Class<?> type) {
    return accessors.computeIfAbsent(
        type,
        unused -> Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList());
  }
}
