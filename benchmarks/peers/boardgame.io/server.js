// boardgame.io server on 127.0.0.1, forked by bench.js.  argv: <store> <dir>
const { Server, FlatFile } = require('boardgame.io/server');
const [store, dir] = process.argv.slice(2);

// FlatFile require()s "node-persist". 4.0.4 (latest) queues writes on a 1 s timer;
// 3.1.0 (the floor of boardgame.io's own range) writes at once.
if (store === 'flatfile-np3') {
  require('node-persist');
  require.cache[require.resolve('node-persist')].exports = require('node-persist-3.1.0');
}

const game = {
  name: 'bench',
  disableUndo: true, // otherwise each update carries a second copy of the state
  setup: () => ({
    moves: 0,
    pieces: Array.from({ length: 31 }, (_, id) => ({ id, kind: 'knight', x: id % 8, y: id >> 3, owner: id % 2 })),
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    step: ({ G }, i) => {
      G.moves++;
      G.pieces[i].x = (G.pieces[i].x + 1) % 8;
    },
  },
};

const db = store === 'memory' ? undefined : new FlatFile({ dir });
Server({ games: [game], db, origins: [] })
  .run({ port: { port: 0, host: '127.0.0.1' } }) // handed as is to net.Server.listen
  .then(({ appServer }) => process.send(appServer.address()));

process.on('message', () => process.send({ ...process.cpuUsage(), rss: process.memoryUsage.rss() }));
process.on('disconnect', () => process.exit());
