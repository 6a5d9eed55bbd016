// Loaded ahead of Ghost, which must reach nothing but this machine.
const dns = require('node:dns');

const { lookup } = dns;
dns.lookup = (host, ...rest) =>
  ['127.0.0.1', 'localhost'].includes(host)
    ? lookup(host, ...rest)
    : process.nextTick(rest.at(-1), new Error(`${host} is out of reach`));

// Ghost asks for Node 22, and this is all that it needs of it.
require('node:worker_threads').markAsUncloneable ??= () => {};
