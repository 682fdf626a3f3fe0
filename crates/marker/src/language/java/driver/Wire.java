package mazegrade;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Messages to and from the marker: a count, then each field's length and bytes. */
final class Wire {
  private final DataInputStream in = new DataInputStream(System.in);
  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

  byte[][] read() throws IOException {
    byte[][] fields = new byte[in.readInt()][];
    for (int at = 0; at < fields.length; at++) {
      fields[at] = new byte[in.readInt()];
      in.readFully(fields[at]);
    }
    return fields;
  }

  /** Each field is bytes, or anything else as text. */
  void write(List<?> fields) throws IOException {
    out.writeInt(fields.size());
    for (Object field : fields) {
      byte[] bytes = field instanceof byte[] raw
                         ? raw
                         : String.valueOf(field).getBytes(StandardCharsets.UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    out.flush();
  }

  static String text(byte[] field) { return new String(field, StandardCharsets.UTF_8); }
}
