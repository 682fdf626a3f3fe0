public class Maze{
private int size;
private char[][] maze;
private int[][] from;
private int ea,eb;

public Maze(char[][] c){
size=c.length;maze=c;
}
public Maze(){
size=12;maze=mazeGenerator();
}
public void mazeTraversal(int a,int b){
from=new int[size][size];
ea=a;eb=b;
from[a][b]=9;
maze[a][b]='x';
next(a,b);
}

void next(int a,int b){
print();
boolean home=(a==ea&&b==eb);
if(!home&&(a==0||b==0||a==size-1||b==size-1)){System.out.println("found the exit");return;}
if(enter(a+1,b,1)) next(a+1,b);
else if(enter(a,b+1,2)) next(a,b+1);
else if(enter(a-1,b,3)) next(a-1,b);
else if(enter(a,b-1,4)) next(a,b-1);
else{
  maze[a][b]='0';
  if(home){print();System.out.println("no exit");}
  else if(from[a][b]==1) next(a-1,b);
  else if(from[a][b]==2) next(a,b-1);
  else if(from[a][b]==3) next(a+1,b);
  else next(a,b+1);
}
}
boolean enter(int a,int b,int d){
if(a<0||b<0||a>=size||b>=size) return false;
if(maze[a][b]=='#'||from[a][b]!=0) return false;
from[a][b]=d;
maze[a][b]='x';
return true;
}
public void print(){
for(int i=0;i<size;i++){
for(int j=0;j<size;j++) System.out.print(maze[i][j]+"  ");
System.out.println();}
System.out.println("\n");
}
public char[][] mazeGenerator(){
char[][] k=new char[size][size];
for(int i=0;i<size;i++)for(int j=0;j<size;j++)k[i][j]='#';
int a=size/2,b=1;
k[a][0]='0';k[a][1]='0';
while(a>0&&b>0&&a<size-1&&b<size-1){
int d=1+(int)(Math.random()*4);
if(d==1)a++;else if(d==2)b++;else if(d==3)a--;else b--;
k[a][b]='0';
}
return k;
}
}
