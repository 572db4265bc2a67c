// boardgame.io baseline.   npm install && node bench.js <load|crash> <store> [runs=3]
//   store: memory | flatfile-np3 | flatfile-np4     env: MATCHES=50 WARMUP=2 SECS=5
// Closed loop: two authenticated WebSocket clients per match; a player moves as soon as
// the server's update makes it their turn. A move is "confirmed" when its mover receives
// the server's update holding it (raw socket.io clients, so no optimistic state).
//   load:  moves/s, server CPU per move, send-to-confirmation latency.
//   crash: SIGKILL the server under load, restart it on the same directory, re-sync.
const assert = require('node:assert');
const { fork } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { io } = require('socket.io-client');

const MATCHES = Number(process.env.MATCHES ?? 50);
const WARMUP = Number(process.env.WARMUP ?? 2);
const SECS = Number(process.env.SECS ?? 5);

const sum = (xs) => xs.reduce((a, b) => a + b, 0);
const quantile = (xs, q) => [...xs].sort((a, b) => a - b)[Math.floor(xs.length * q)];
const cpuMs = ({ user, system }) => (user + system) / 1000;

async function startServer(store, dir) {
  const child = fork(path.join(__dirname, 'server.js'), [store, dir], {
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const server = { stderr: '', sockets: [], alive: true };
  child.stderr.on('data', (d) => (server.stderr += d));
  const closed = once(child, 'close').then(() => (server.alive = false));
  const started = await Promise.race([once(child, 'message'), closed]);
  assert(started, `server did not start: ${server.stderr}`);
  assert.equal(started[0].address, '127.0.0.1');
  server.url = `http://127.0.0.1:${started[0].port}`;
  server.cpu = async () => (child.send('cpu'), cpuMs((await once(child, 'message'))[0]));
  server.rss = async () => (child.send('rss'), (await once(child, 'message'))[0].rss);
  server.kill = async () => {
    child.kill('SIGKILL');
    await closed;
    await sleep(200); // let clients read what the server had already sent
    server.sockets.forEach((s) => s.close());
  };
  return server;
}

async function post(server, route, body) {
  const res = await fetch(`${server.url}/games/bench/${route}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  assert(res.ok, `${route}: ${res.status}`);
  return res.json();
}

// Connect and sync one player. `state` is undefined if the server does not answer in time.
async function sync(server, match, playerID, timeoutMs) {
  const socket = io(`${server.url}/bench`, { transports: ['websocket'], forceNew: true, reconnection: false });
  server.sockets.push(socket);
  socket.emit('sync', match.id, playerID, match.credentials[playerID], 2);
  const state = await new Promise((resolve) => {
    const timer = setTimeout(resolve, timeoutMs);
    socket.once('sync', (_, info) => (clearTimeout(timer), resolve(info.state)));
  });
  return { socket, playerID, state };
}

async function createMatch(server) {
  const { matchID } = await post(server, 'create', { numPlayers: 2 });
  const match = { id: matchID, credentials: {}, players: [], confirmed: 0 };
  for (const playerID of ['0', '1']) {
    const joined = await post(server, `${matchID}/join`, { playerID, playerName: `p${playerID}` });
    match.credentials[playerID] = joined.playerCredentials;
  }
  for (const playerID of ['0', '1']) match.players.push(await sync(server, match, playerID, 15000));
  return match;
}

function play(match, latencies) {
  for (const { socket, playerID, state: initial } of match.players) {
    let pending;
    const onState = (state) => {
      if (pending && state.G.moves >= pending.moves) {
        latencies.push(performance.now() - pending.at);
        match.confirmed = Math.max(match.confirmed, pending.moves);
        pending = undefined;
      }
      if (state.ctx.currentPlayer !== playerID) return;
      pending = { moves: state.G.moves + 1, at: performance.now() };
      const payload = { type: 'step', args: [state.G.moves % 31], playerID, credentials: match.credentials[playerID] };
      socket.emit('update', { type: 'MAKE_MOVE', payload }, state._stateID, match.id, playerID);
    };
    socket.on('update', (_, state) => onState(state));
    onState(initial);
  }
}

// Start a server, put it under warmed-up load, run `measure`, and clean up.
async function underLoad(store, measure) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'bgio-'));
  const server = await startServer(store, dir);
  try {
    const matches = await Promise.all(Array.from({ length: MATCHES }, () => createMatch(server)));
    await sleep(store === 'flatfile-np4' ? 1200 : 200); // let the connection-status writes land
    const latencies = [];
    matches.forEach((m) => play(m, latencies));
    await sleep(WARMUP * 1000);
    return await measure({ server, store, dir, matches, latencies });
  } finally {
    await server.kill();
    fs.rmSync(dir, { recursive: true });
  }
}

async function load({ server, matches, latencies }) {
  const cpu0 = await server.cpu();
  const [first, t0, client0] = [latencies.length, performance.now(), process.cpuUsage()];
  await sleep(SECS * 1000);
  const cpu = (await server.cpu()) - cpu0;
  const [window, ms] = [latencies.slice(first), performance.now() - t0];
  assert.equal(server.stderr, '', 'the server logged errors');
  return {
    movesPerSec: (window.length / ms) * 1000,
    cpuMsPerMove: cpu / window.length,
    p50Ms: quantile(window, 0.5),
    p99Ms: quantile(window, 0.99),
    memoryMb: (await server.rss()) / 1e6,
    serverCores: cpu / ms,
    clientCores: cpuMs(process.cpuUsage(client0)) / ms,
    movesPerMatch: latencies.length / MATCHES,
    stateBytes: JSON.stringify(matches[0].players[0].state.G).length,
  };
}

function isCorrupt(file) {
  try {
    JSON.parse(fs.readFileSync(file, 'utf8'));
    return false;
  } catch {
    return true;
  }
}

async function crash({ server, store, dir, matches }) {
  await sleep(Math.random() * 1000);
  await server.kill();
  const result = {
    confirmed: sum(matches.map((m) => m.confirmed)),
    corruptFiles: fs.readdirSync(dir).filter((f) => isCorrupt(path.join(dir, f))).length,
    lostMoves: 0, // confirmed moves absent from matches that still load
    matchesBehind: 0,
    unloadableMatches: 0, // no answer to sync after the restart
    movesInUnloadable: 0,
    serverCrashesOnSync: 0,
  };
  let next = await startServer(store, dir);
  try {
    for (const match of matches) {
      const { state } = await sync(next, match, '0', 500);
      if (state) {
        const lost = Math.max(0, match.confirmed - state.G.moves);
        result.lostMoves += lost;
        result.matchesBehind += lost > 0;
        continue;
      }
      result.unloadableMatches++;
      result.movesInUnloadable += match.confirmed;
      if (!next.alive) {
        if (!result.serverCrashesOnSync++) console.error('# server exited:', next.stderr.match(/Error: .*/)?.[0]);
        await next.kill();
        next = await startServer(store, dir);
      }
    }
  } finally {
    await next.kill();
  }
  return result;
}

async function main() {
  const [mode, store, runs = 3] = process.argv.slice(2);
  const measure = { load, crash }[mode];
  assert(measure && ['memory', 'flatfile-np3', 'flatfile-np4'].includes(store), 'usage: see the top of bench.js');
  const print = (label, r) =>
    console.log(`- ${mode} ${store} ${label}:`, JSON.stringify(r, (_, v) => (typeof v === 'number' ? +v.toFixed(2) : v)));
  const results = [];
  for (let i = 1; i <= runs; i++) {
    results.push(await underLoad(store, measure));
    print(`run ${i}`, results.at(-1));
  }
  print('MEDIAN', Object.fromEntries(Object.keys(results[0]).map((k) => [k, quantile(results.map((r) => r[k]), 0.5)])));
}

main();
