package mazegrade;

/** Messages to and from the marker: a count, then each field's length and bytes. */
final class Wire {
  // No imports: this class is also appended to Compiler.java, which is launched as a single source
  // file.
  private static final java.nio.charset.Charset UTF_8 = java.nio.charset.StandardCharsets.UTF_8;
  private final java.io.DataInputStream in = new java.io.DataInputStream(System.in);
  private final java.io.DataOutputStream out = new java.io.DataOutputStream(
      new java.io.BufferedOutputStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)));

  byte[][] read() throws java.io.IOException {
    byte[][] fields = new byte[in.readInt()][];
    for (int at = 0; at < fields.length; at++) {
      fields[at] = new byte[in.readInt()];
      in.readFully(fields[at]);
    }
    return fields;
  }

  /** Each field is bytes, or anything else as text. */
  void write(java.util.List<?> fields) throws java.io.IOException {
    out.writeInt(fields.size());
    for (Object field : fields) {
      byte[] bytes = field instanceof byte[] raw ? raw : String.valueOf(field).getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    out.flush();
  }

  static String text(byte[] field) { return new String(field, UTF_8); }
}
