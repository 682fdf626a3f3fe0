#ifndef RAT_H
#define RAT_H
#include <iostream>
#include <stack>
#include <stdexcept>
#include <vector>
using namespace std;

class node{
public:
    int x,y,dir;
    node(int i=0,int j=0){ x=i; y=j; dir=0; }
};

class RatInMaze{
public:
    void get_maze(int **mz,int m,int n);
    void get_food_coordinate(int X,int Y);
    bool isReachable();
    void print_visited();
    friend ostream& operator<<(ostream& os,const RatInMaze& r);
private:
    int fx,fy,m,n;
    vector< vector<bool> > visited;
    vector< vector<int> > maze;
    stack<node> s;
};
#endif

void RatInMaze::get_maze(int **mz,int m,int n){
    this->m=m;  this->n=n;
    maze.resize(m);  visited.resize(m);
    for(int i=0;i<m;i++)
        for(int j=0;j<n;j++){
            maze[i].push_back(mz[i][j]);
            visited[i].push_back(false);
        }
}

void RatInMaze::get_food_coordinate(int X,int Y){ fx=X; fy=Y; }

bool RatInMaze::isReachable(){
    vector< vector<int> > rest=maze;
    if(rest[0][0]==1){ s.push(node()); rest[0][0]=2; }

    while( !s.empty() && !(s.top().x==fx && s.top().y==fy) ){
        int x=s.top().x, y=s.top().y;
        s.top().dir+=1;
        if(s.top().dir==1) x-=1;
        if(s.top().dir==2) y-=1;
        if(s.top().dir==3) x+=1;
        if(s.top().dir==4) y+=1;
        if(s.top().dir==5){ s.pop(); continue; }
        try{
            if(rest.at(x).at(y)==1){
                rest[x][y]=2;
                s.push(node(x,y));
            }
        }catch(out_of_range&){

        }
    }

    for(stack<node> c=s; !c.empty(); c.pop())
        visited[c.top().x][c.top().y]=true;
    return s.size()>0;
}

ostream& operator<<(ostream& os,const RatInMaze& r){
    for(int i=0;i<r.m;i++){
        for(int j=0;j<r.n;j++) os<<(r.visited[i][j]?'T':'F')<<' ';
        os<<'\n';
    }
    return os;
}

void RatInMaze::print_visited(){ cout<<"The visited matrix is:\n"<<*this<<endl; }
