import java.io.*;
import java.util.*;

public class Main {
    static int h, w, head, tail;
    static int[] q, from;
    static char[] a, mv;

    static void push(int v, int u, char c) {
        if (a[u] == '#' || from[u] >= 0) return;
        from[u] = v;
        mv[u] = c;
        q[tail++] = u;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter pw = new PrintWriter(new BufferedOutputStream(System.out));
        StringTokenizer st = new StringTokenizer(br.readLine());
        h = Integer.parseInt(st.nextToken());
        w = Integer.parseInt(st.nextToken());
        a = new char[h * w];
        for (int i = 0; i < h; i++) br.readLine().getChars(0, w, a, i * w);
        int s = new String(a).indexOf('A'), t = new String(a).indexOf('B');
        q = new int[h * w];
        from = new int[h * w];
        mv = new char[h * w];
        Arrays.fill(from, -1);
        push(s, s, ' ');
        while (head < tail) {
            int v = q[head++];
            if (v % w > 0) push(v, v - 1, 'L');
            if (v % w < w - 1) push(v, v + 1, 'R');
            if (v / w > 0) push(v, v - w, 'U');
            if (v / w < h - 1) push(v, v + w, 'D');
        }
        if (from[t] < 0) pw.println("NO");
        else {
            char[] buf = new char[h * w];
            int p = buf.length;
            for (int v = t; v != s; v = from[v]) buf[--p] = mv[v];
            pw.println("YES");
            pw.println(buf.length - p);
            pw.println(new String(buf, p, buf.length - p));
        }
        pw.close();
    }
}
