#!/usr/bin/env node
import { fetchedNode, isSupported, rerunWith } from '../scripts/node.js';

if (isSupported()) await import('../lib/cli-main.js');
else rerunWith(fetchedNode());
