#include <bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define all(x) (x).begin(),(x).end()
#define fi first
#define se second
#define pb push_back
typedef pair<int,int> pii;
const int N=305;
int n,m,p[N][N];
bool vis[N][N];
string g[N];
int dx[]={1,-1,0,0},dy[]={0,0,1,-1};
int main(){
    ios::sync_with_stdio(0);cin.tie(0);
    cin>>n>>m;
    pii s,t;
    rep(i,0,n){
        cin>>g[i];
        rep(j,0,m){
            if(g[i][j]=='A')s={i,j};
            if(g[i][j]=='B')t={i,j};
        }
    }
    queue<pii> q;
    q.push(s);vis[s.fi][s.se]=1;
    while(q.size()){
        pii u=q.front();q.pop();
        rep(k,0,4){
            int x=u.fi+dx[k],y=u.se+dy[k];
            if(x<0||y<0||x>=n||y>=m||vis[x][y]||g[x][y]=='#')continue;
            vis[x][y]=1;p[x][y]=k;
            q.push({x,y});
        }
    }
    if(!vis[t.fi][t.se]){cout<<"NO\n";return 0;}
    string ans;
    while(t!=s){
        int k=p[t.fi][t.se];
        ans.pb("DURL"[k]);
        t.fi-=dx[k];t.se-=dy[k];
    }
    reverse(all(ans));
    cout<<"YES\n"<<ans.size()<<"\n"<<ans<<"\n";
}
