#include<bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<=(b);++i)
#define NEW2(p,T,r,c) do{p=new T*[r];rep(_,0,(r)-1)p[_]=new T[c]();}while(0)
struct node{int x,y,dir;node(int i,int j):x(i),y(j),dir(0){}};
class RatInMaze{
    int fx,fy,m,n;bool**visited;int**maze;stack<node>st;
public:
    void get_maze(int**,int,int);void get_food_coordinate(int,int);
    bool isReachable();void print_visited();
};

#define TP st.top()
const int dx[]={-1,0,1,0},dy[]={0,-1,0,1};
void RatInMaze::get_maze(int**a,int M,int N){
    m=M,n=N;NEW2(maze,int,m+2,n+2);NEW2(visited,bool,m+2,n+2);
    rep(i,1,m)rep(j,1,n)maze[i][j]=a[i-1][j-1];
}
void RatInMaze::get_food_coordinate(int X,int Y){fx=X+1,fy=Y+1;}
bool RatInMaze::isReachable(){
    if(maze[1][1])st.push({1,1}),visited[1][1]=1;
    while(!st.empty()&&(TP.x^fx||TP.y^fy)){
        if(TP.dir>3){st.pop();continue;}
        int u=TP.x+dx[TP.dir],v=TP.y+dy[TP.dir];++TP.dir;
        if(maze[u][v]&&!visited[u][v])visited[u][v]=1,st.push({u,v});
    }
    return !st.empty();
}
void RatInMaze::print_visited(){rep(i,1,m){rep(j,1,n)printf("%d",visited[i][j]);puts("");}}
