#include <bits/stdc++.h>
using namespace std;

struct Node
{
    int x, y;
    char step;
    Node *parent;
    Node *next;
};

const int OFFSET[4][2] = { {0, -1}, {1, 0}, {0, 1}, {-1, 0} };
const char NAME[4] = { 'U', 'R', 'D', 'L' };

void printPath(Node *last)
{
    vector<char> steps;
    for (Node *p = last; p->parent != NULL; p = p->parent)
        steps.push_back(p->step);
    cout << "YES" << endl;
    cout << steps.size() << endl;
    for (int i = (int)steps.size() - 1; i >= 0; i--)
        cout << steps[i];
    cout << endl;
}

int main()
{
    int height, width;
    cin >> height >> width;
    vector<string> maze(height);
    Node *first = NULL;
    for (int y = 0; y < height; y++)
    {
        getline(cin >> ws, maze[y]);
        for (int x = 0; x < width; x++)
            if (maze[y][x] == 'A')
                first = new Node{ x, y, ' ', NULL, NULL };
    }
    // the queue is a linked list that ends at rear
    Node *rear = first, *found = NULL;
    for (Node *p = first; p != NULL && found == NULL; p = p->next)
    {
        for (int d = 0; d < 4; d++)
        {
            int x = p->x + OFFSET[d][0], y = p->y + OFFSET[d][1];
            if (x < 0 || x >= width || y < 0 || y >= height) continue;
            if (maze[y][x] == '#' || maze[y][x] == 'A') continue;
            rear->next = new Node{ x, y, NAME[d], p, NULL };
            rear = rear->next;
            if (maze[y][x] == 'B') found = rear;
            maze[y][x] = '#';
        }
    }
    if (found != NULL) printPath(found);
    else cout << "NO" << endl;
    for (Node *p = first; p != NULL; p = first) { first = p->next; delete p; }
    return 0;
}
