// Runs one submission's cases in one process, each in a context of its own.
'use strict';

const { descriptors, send } = require('../channel.js');

// Optimised code is lost with its context, so only what runs for some milliseconds is worth it. Later versions of V8
// have no such option.
if (parseInt(process.versions.node, 10) < 21) {
  require('v8').setFlagsFromString('--interrupt-budget=600000');
}

const readsInput = process.env.STEPJUDGE_ENTRY === 'stdin';
const serve = readsInput ? require('./script.js').serveScripts : require('./call.js').serveCalls;
send(descriptors.replies, 'ready\n');
serve();
