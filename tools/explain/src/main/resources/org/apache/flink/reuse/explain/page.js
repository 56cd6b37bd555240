
// Whatever comes from the job is set as text, never as markup.
const job = JSON.parse(document.getElementById('data').textContent);
const byId = id => document.getElementById(id);

// An edge takes the colour of the first kind that it is of. The last two are only filters.
const KINDS = [
  { name: 'breach', label: 'breached', has: edge => edge.breach !== null },
  { name: 'copy', label: 'copied', has: edge => edge.handOver === 'COPY' },
  { name: 'doubt', label: 'cannot tell', has: edge => edge.cannotTell !== null },
  { name: 'shared', label: 'not copied', has: edge => edge.chained && edge.handOver !== 'COPY' },
  { name: 'network', label: 'network', has: edge => !edge.chained },
  { name: 'kryo', label: 'Kryo', has: edge => edge.kryoFallbacks.length > 0 },
  { name: 'fresh', label: 'cannot reuse', has: edge => edge.cannotReuse },
];

const operators = new Map();
job.chains.forEach(chain => chain.operators.forEach(operator => {
  operator.chain = chain;
  operators.set(operator.id, operator);
}));
const edges = job.chains.flatMap(chain => chain.edges);
edges.forEach(edge => { edge.kind = KINDS.find(kind => kind.has(edge)); });
const size = layOut(job.chains, operators);
let filter = null;
let scale = 1;

function add(parent, tag, attributes = {}, text = '') {
  const element = document.createElementNS(parent.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return parent.appendChild(element);
}

function shorten(text, length) {
  const characters = [...text];
  return characters.length > length ? characters.slice(0, length - 1).join('') + '\u2026' : text;
}

function drawGraph(svg) {
  svg.setAttribute('viewBox', `0 0 ${size.width} ${size.height}`);
  job.chains.forEach((chain, index) => {
    const { x, y, width, height } = chain;
    add(svg, 'rect', { class: 'chain', x, y, width, height, rx: 10 });
    add(svg, 'text', { class: 'chain-name', x: x + BOX.padding, y: y + 20 },
      `Chain ${index + 1}` + (chain.parallelism > 0 ? ` \u00d7${chain.parallelism}` : ''));
  });
  edges.forEach(edge => drawEdge(svg, edge));
  for (const operator of operators.values()) {
    const { x, y } = operator;
    const group = add(svg, 'g', { class: 'operator' });
    add(group, 'title', {}, operator.name);
    add(group, 'rect', { x, y, width: NODE.width, height: NODE.height, rx: 7 });
    add(group, 'text', { x: x + NODE.width / 2, y: y + 19 }, shorten(operator.name, 22));
    group.onclick = () => select(
      edges.find(edge => edge.to === operator.id) ?? edges.find(edge => edge.from === operator.id));
  }
}

function drawEdge(svg, edge) {
  const from = operators.get(edge.from), to = operators.get(edge.to);
  const d = route(edge, from, to), x = to.x + NODE.width / 2;
  edge.wire = add(svg, 'g', { class: `edge ${edge.kind.name} ${edge.chained ? '' : 'remote'}` });
  add(edge.wire, 'title', {}, `${edge.recordType}: ${edge.reason ?? edge.kind.label}`);
  add(edge.wire, 'path', { class: 'grip', d });
  add(edge.wire, 'path', { class: 'wire', d });
  add(edge.wire, 'path', { class: 'tip', d: `M${x},${to.y}l-6,-9h12z` });
  // Several edges into one operator share a place for the label, which the gravest gets.
  const rivals = to.chain.edges.filter(other => other.to === edge.to);
  if (rivals.sort(byGravity)[0] === edge) {
    const quiet = ['shared', 'network'].includes(edge.kind.name);
    // The label stands on the side from which the wire does not come.
    const left = edge.chained && from.x > to.x;
    add(edge.wire, 'text', { x: x + (left ? -10 : 10), y: to.y - 7, 'text-anchor': left ? 'end' : 'start' },
      quiet ? shorten(edge.recordType, 14) : edge.kind.label);
  }
  edge.wire.onclick = () => select(edge);
}

function byGravity(a, b) {
  return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);
}

function reasonLabel(edge) {
  if (edge.chained) {
    return edge.handOver === 'COPY' ? 'Why' : 'No copy';
  }
  return edge.cannotReuse ? 'No reuse' : 'Reuses';
}

function listEdge(list, edge) {
  const side = edge.sideOutput === null ? '' : ` [${edge.sideOutput}]`;
  edge.card = add(list, 'article', { class: edge.kind.name, tabindex: 0 });
  add(edge.card, 'span', { class: 'kind' }, edge.kind.label);
  add(edge.card, 'h2', {}, `${operators.get(edge.from).name}${side} \u2192 ${operators.get(edge.to).name}`);
  add(edge.card, 'p', {},
    [edge.recordType, edge.serializer, edge.handOver, edge.partitioning].filter(Boolean).join(' \u00b7 '));
  const details = add(edge.card, 'dl');
  const detail = (label, text) => {
    if (text !== null) {
      add(details, 'dt', {}, label);
      const value = add(details, 'dd');
      text.split(/([\w$]+\.(?:java|scala|kt|groovy):\d+)/)
        .forEach((part, index) => add(value, index % 2 ? 'code' : 'span', {}, part));
    }
  };
  detail('Breach', edge.breach);
  detail('Cannot tell', edge.cannotTell);
  detail(reasonLabel(edge), edge.reason);
  detail('Needed', edge.neededBecause);
  detail('To drop it', edge.remedy);
  edge.kryoFallbacks.forEach(type => detail('Kryo', type));
  edge.card.onclick = () => select(edge);
  edge.card.onkeydown = event => { if (event.key === 'Enter') select(edge); };
}

function select(chosen) {
  if (!chosen) {
    return;
  }
  if (chosen.card.hidden) {
    byId('search').value = '';
    setFilter(null);
  }
  edges.forEach(edge => [edge.wire, edge.card].forEach(view => view.classList.toggle('selected', edge === chosen)));
  chosen.card.scrollIntoView({ block: 'nearest' });
  chosen.wire.querySelector('.tip').scrollIntoView({ block: 'center', inline: 'center' });
}

function setFilter(kind) {
  filter = kind;
  KINDS.forEach(each => each.button?.setAttribute('aria-pressed', each === filter));
  const words = byId('search').value.trim().toLowerCase();
  for (const edge of edges) {
    edge.card.hidden = (filter !== null && !filter.has(edge)) || !edge.card.textContent.toLowerCase().includes(words);
    edge.wire.classList.toggle('faded', edge.card.hidden);
  }
}

function zoomTo(newScale) {
  scale = Math.min(2, Math.max(0.05, newScale));
  byId('graph').setAttribute('width', size.width * scale);
  byId('graph').setAttribute('height', size.height * scale);
}

document.title = `${job.job}: flink-reuse explain`;
byId('job').textContent = job.job;
byId('facts').textContent = `${job.api} in mode ${job.mode} \u00b7 ${operators.size} operators \u00b7 `
  + `${job.summary.copies} of ${job.summary.chainedEdges} chained edges copy`;
for (const kind of KINDS.filter(each => edges.some(each.has))) {
  kind.button = add(byId('filters'), 'button', { class: kind.name, 'aria-pressed': false });
  add(kind.button, 'b', {}, edges.filter(kind.has).length);
  kind.button.append(' ' + kind.label);
  kind.button.onclick = () => setFilter(filter === kind ? null : kind);
}
drawGraph(byId('graph'));
[...edges].sort(byGravity).forEach(edge => listEdge(byId('edges'), edge));
byId('search').oninput = () => setFilter(filter);
const view = byId('scroller');
byId('zoom-in').onclick = () => zoomTo(scale * 1.25);
byId('zoom-out').onclick = () => zoomTo(scale / 1.25);
byId('zoom-fit').onclick = () => zoomTo(Math.min(view.clientWidth / size.width, view.clientHeight / size.height));
zoomTo(Math.max(0.7, Math.min(1.15, (view.clientWidth - 20) / size.width)));
