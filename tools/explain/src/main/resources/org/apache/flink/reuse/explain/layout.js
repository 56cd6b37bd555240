'use strict';

// Places chains in rows, each below all that feed it, and the operators of a chain as a tree.
const NODE = { width: 176, height: 30, gapX: 14, gapY: 36 };
const BOX = { padding: 12, title: 22, gapX: 24, gapY: 56, margin: 52 };

/** Gives each operator a column and a row in its chain. Chained sources stand side by side. */
function arrangeOperators(chain, operators) {
  const edges = chain.edges.filter(edge => edge.chained);
  let columns = 0;
  const place = (operator, row) => {
    operator.row = row;
    const consumers = edges.filter(edge => edge.from === operator.id).map(edge => operators.get(edge.to));
    const unplaced = consumers.filter(consumer => consumer.row === undefined);
    unplaced.forEach(consumer => place(consumer, row + 1));
    operator.column = unplaced.length ? (unplaced[0].column + unplaced.at(-1).column) / 2 : columns++;
  };
  chain.operators.filter(operator => !edges.some(edge => edge.to === operator.id))
    .forEach(root => place(root, 0));
  const rows = Math.max(...chain.operators.map(operator => operator.row)) + 1;
  chain.width = columns * (NODE.width + NODE.gapX) - NODE.gapX + 2 * BOX.padding;
  chain.height = rows * (NODE.height + NODE.gapY) - NODE.gapY + BOX.title + 2 * BOX.padding;
}

/** Sets x and y of every chain and operator, and returns the size of the drawing. */
function layOut(chains, operators) {
  const rows = [];
  for (const chain of chains) {
    arrangeOperators(chain, operators);
    chain.feeders = chain.edges.filter(edge => !edge.chained).map(edge => operators.get(edge.from));
    chain.level = Math.max(-1, ...chain.feeders.map(feeder => feeder.chain.level)) + 1;
    (rows[chain.level] ??= []).push(chain);
  }
  const size = { width: 0, height: BOX.margin };
  for (const row of rows) {
    for (const chain of row) {
      const sum = chain.feeders.reduce((total, feeder) => total + feeder.x + NODE.width / 2, 0);
      chain.centre = chain.feeders.length ? sum / chain.feeders.length : 0;
    }
    let free = BOX.gapX;
    for (const chain of row.sort((a, b) => a.centre - b.centre)) {
      chain.x = Math.max(free, chain.centre - chain.width / 2);
      chain.y = size.height;
      free = chain.x + chain.width + BOX.gapX;
      for (const operator of chain.operators) {
        operator.x = chain.x + BOX.padding + operator.column * (NODE.width + NODE.gapX);
        operator.y = chain.y + BOX.padding + BOX.title + operator.row * (NODE.height + NODE.gapY);
      }
    }
    size.width = Math.max(size.width, free);
    size.height += Math.max(...row.map(chain => chain.height)) + BOX.gapY;
  }
  return size;
}

/** The path of an edge. One that would run behind other operators goes round its producer's chain. */
function route(edge, from, to) {
  const x1 = from.x + NODE.width / 2, y1 = from.y + NODE.height;
  const x2 = to.x + NODE.width / 2, y2 = to.y - 7;
  const descend = (x, y, end) => `C${x},${(y + end) / 2} ${x2},${(y + end) / 2} ${x2},${end}`;
  if (edge.chained) {
    return `M${x1},${y1}${descend(x1, y1, y2)}`;
  }
  const bend = to.chain.y - BOX.gapY, arrival = to.chain.y;
  const feedsItsChain = from.chain.edges.some(other => other.chained && other.from === from.id);
  if (!feedsItsChain && to.chain.level === from.chain.level + 1) {
    return `M${x1},${y1}V${bend}${descend(x1, bend, arrival)}V${y2}`;
  }
  const side = from.chain.x + from.chain.width + BOX.gapX / 2;
  return `M${x1},${y1}q0,8 8,8H${side - 8}q8,0 8,8V${bend}${descend(side, bend, arrival)}V${y2}`;
}
