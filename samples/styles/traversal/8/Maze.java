public class Maze
    {
    private int size;
    private char[][] maze;
    private int linha0, coluna0;

    public Maze (char[][] c)
        {
        size = c.length;
        maze = new char[size][size];
        for (int l = 0; l < size; l++)
            for (int k = 0; k < size; k++)
                maze[l][k] = c[l][k];
        }

    public Maze ()
        {
        size = 12;
        maze = mazeGenerator ();
        }

    public void mazeTraversal (int a, int b)
        {
        linha0 = a; coluna0 = b;
        boolean saiu = pisar (a, b);
        System.out.println (saiu ? "Exit found. Final picture:" : "No exit. Final picture:");
        print ();
        }

    private boolean baixo (int l, int k)    { return l < size - 1 && pisar (l + 1, k); }
    private boolean direita (int l, int k)  { return k < size - 1 && pisar (l, k + 1); }
    private boolean cima (int l, int k)     { return l > 0        && pisar (l - 1, k); }
    private boolean esquerda (int l, int k) { return k > 0        && pisar (l, k - 1); }

    private boolean pisar (int l, int k)
        {
        if (maze[l][k] == '#' || maze[l][k] == 'x')
            return false;
        maze[l][k] = 'x';
        print ();

        boolean ok = borda (l, k) && (l != linha0 || k != coluna0);
        if (!ok) ok = baixo (l, k);
        if (!ok) ok = direita (l, k);
        if (!ok) ok = cima (l, k);
        if (!ok) ok = esquerda (l, k);
        if (!ok)
            {
            maze[l][k] = '0';
            print ();
            }
        return ok;
        }

    private boolean borda (int l, int k)
        {
        return l == 0 || k == 0 || l == size - 1 || k == size - 1;
        }

    public void print ()
        {
        String s = "";
        for (int l = 0; l < size; l++)
            for (int k = 0; k < size; k++)
                s = s + maze[l][k] + (k == size - 1 ? "\n" : "  ");
        System.out.println (s);
        }

    public char[][] mazeGenerator ()
        {
        char[][] novo = new char[size][size];
        for (int l = 0; l < size; l++)
            java.util.Arrays.fill (novo[l], '#');
        int l = size / 2, k = 0;
        novo[l][k++] = '0';
        novo[l][k] = '0';
        while (!borda (l, k))
            {
            double sorte = Math.random ();
            if (sorte < 0.25)      novo[++l][k] = '0';
            else if (sorte < 0.5)  novo[l][++k] = '0';
            else if (sorte < 0.75) novo[--l][k] = '0';
            else                   novo[l][--k] = '0';
            }
        return novo;
        }
    }
