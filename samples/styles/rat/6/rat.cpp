#ifndef LIN
#define LIN
#include <iostream>
#include <stack>
using namespace std;
class node{ public: int x,y,dir; node(int i,int j){x=i;y=j;dir=0;} };

class RatInMaze{
 int fx,fy,m,n;
 bool **visited;
 int **maze;
 stack<node> road;
 bool up(); bool left(); bool down(); bool right();
 bool walk(int,int);
public:
 void get_maze(int **mz,int m,int n);
 void get_food_coordinate(int X,int Y);
 bool isReachable();
 void print_visited();
};
#endif

void RatInMaze::get_maze(int **mz,int p,int q){
 m=p; n=q;
 maze=new int*[p]; visited=new bool*[p];
 int u=0;
 while(u<p){
  maze[u]=new int[q]; visited[u]=new bool[q];
  int v=0;
  while(v<q){ maze[u][v]=mz[u][v]; visited[u][v]=false; v++; }
  u++;
 }
}
void RatInMaze::get_food_coordinate(int X,int Y){ fx=X; fy=Y; }

bool RatInMaze::walk(int u,int v){
 if(maze[u][v]==0||visited[u][v]) return false;
 visited[u][v]=true;
 road.push(node(u,v));
 return true;
}
bool RatInMaze::up(){ road.top().dir=1; return road.top().x>=1 && walk(road.top().x-1,road.top().y); }
bool RatInMaze::left(){ road.top().dir=2; return road.top().y>=1 && walk(road.top().x,road.top().y-1); }
bool RatInMaze::down(){ road.top().dir=3; return road.top().x<=m-2 && walk(road.top().x+1,road.top().y); }
bool RatInMaze::right(){ road.top().dir=4; return road.top().y<=n-2 && walk(road.top().x,road.top().y+1); }

bool RatInMaze::isReachable(){
 walk(0,0);
 while(!road.empty()){
  if(road.top().x==fx&&road.top().y==fy){
   cout<<"Path Found!"<<endl;
   return true;
  }
  if(!(up()||left()||down()||right())) road.pop();
 }
 cout<<"No Path Found!"<<endl;
 return false;
}
void RatInMaze::print_visited(){
 cout<<endl;
 for(int u=0;u<m;u++){
  for(int v=0;v<n;v++) cout<<visited[u][v];
  cout<<endl;
 }
}
