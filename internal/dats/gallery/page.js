"use strict";

const tabOfType = {RenderSurface: "Images", GfxObj: "Models", Setup: "Models", Wave: "Sounds"};
const tabNames = ["Images", "Models", "Sounds"];
const cardWidth = 146, cardHeight = 184, gap = 10; // pixels, as in the style
const keptPacks = 96;
const lastLandblock = 0xFFFF; // a user up to this number is a landblock

const [tabs, search, notice, grid, details, about] =
  ["tabs", "search", "notice", "grid", "details", "about"].map(id => document.getElementById(id));

const cardsById = new Map();
index.cards.forEach((card, position) => {
  card.position = position;
  card.tab = tabOfType[card.type];
  card.names = index.names[card.id] ?? [];
  card.words = [card.id, card.type, card.dat, card.detail, card.problem ? "warning" : "", ...card.names].join("\n").toLowerCase();
  if (!cardsById.has(Number(card.id))) cardsById.set(Number(card.id), card);
});

// Text goes in as text, never as markup, since it comes from the dats.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const hex = (number, digits) => number.toString(16).toUpperCase().padStart(digits, "0");
const idText = number => "0x" + hex(number, 8);

// The files beside the page

function loadScript(link) {
  return new Promise((resolve, reject) => {
    const script = element("script", {src: link});
    script.onload = () => { script.remove(); resolve(script.value); };
    script.onerror = () => {
      script.remove();
      reject(new Error(`${link} cannot be read. Keep that folder beside this page, or run acdat gallery again.`));
    };
    document.head.append(script);
  });
}

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

const packs = new Map(); // the least recently used comes first

async function thumbnailOf(card) {
  const number = Math.floor(card.position / index.packSize);
  const pack = packs.get(number) ?? loadScript(index.packs[number]);
  packs.delete(number);
  packs.set(number, pack);
  if (packs.size > keptPacks) packs.delete(packs.keys().next().value);
  return (await pack)[card.position % index.packSize];
}

let references;

// Gives the users of each asset and, turned round, what each user uses.
function loadReferences() {
  references ??= loadScript(index.users).then(({of, types}) => {
    const users = new Map(), uses = new Map();
    for (const [id, list] of Object.entries(of)) {
      users.set(Number(id), list);
      for (const user of list) {
        if (!uses.has(user)) uses.set(user, []);
        uses.get(user).push(Number(id));
      }
    }
    return {users, uses, types};
  });
  return references;
}

// Follows references from a record to the end, nearest first.
function reached(start, links) {
  const found = new Set([start]);
  for (const id of found) {
    for (const next of links.get(id) ?? []) found.add(next);
  }
  found.delete(start);
  return found;
}

// Cards

// Loads a thumbnail once its card has stayed a moment, so that a fast scroll reads no packs.
function well(card, side) {
  const box = element("span", {className: "well " + card.tab.toLowerCase()});
  const load = async () => {
    if (!box.isConnected) return;
    const link = await thumbnailOf(card);
    if (!link) {
      if (!card.sound) box.append(card.problem ? "Cannot be shown" : "Nothing to draw");
      return;
    }
    const picture = element("img", {src: link, alt: ""});
    picture.onload = () => {
      const zoom = Math.floor(side / Math.max(picture.naturalWidth, picture.naturalHeight));
      picture.width = picture.naturalWidth * zoom;
      picture.classList.toggle("icon", card.tab === "Images" && zoom > 1);
      box.prepend(picture);
    };
  };
  const loaded = packs.has(Math.floor(card.position / index.packSize));
  setTimeout(() => load().catch(error => { box.append("Missing"); say(error.message); }), loaded ? 0 : 40);
  return box;
}

const player = new Audio();

function play(card) {
  player.src = card.sound;
  player.play().catch(error => {
    if (error.name !== "AbortError") showDetails(card); // where the player says why not
  });
}

function cardElement(card) {
  const box = well(card, 128);
  if (card.sound) {
    box.append(element("span", {className: "play", title: "Play", onclick: event => { event.stopPropagation(); play(card); }}));
  }
  const caption = card.names[0] ?? card.detail;
  return element("button", {className: card.problem ? "card odd" : "card", title: card.detail, onclick: () => showDetails(card)},
    box, element("b", {}, card.id), element("small", {}, caption));
}

// The grid, which has elements only for the rows in view

let tab = tabNames[0], matches = [], shown = new Map();

function layOut() {
  const columns = Math.max(1, Math.floor((grid.clientWidth + gap) / (cardWidth + gap)));
  const margin = (grid.clientWidth + gap - columns * (cardWidth + gap)) / 2, rowHeight = cardHeight + gap;
  grid.style.height = Math.ceil(matches.length / columns) * rowHeight + "px";
  const top = -grid.getBoundingClientRect().top;
  const first = Math.max(0, Math.floor(top / rowHeight) - 1) * columns;
  const end = Math.min(matches.length, (Math.ceil((top + innerHeight) / rowHeight) + 1) * columns);
  const wanted = new Map();
  let previous = null; // elements keep the cards' order, for the Tab key
  for (let i = first; i < end; i++) {
    const made = shown.get(matches[i]) ?? cardElement(matches[i]);
    made.style.left = margin + i % columns * (cardWidth + gap) + "px";
    made.style.top = Math.floor(i / columns) * rowHeight + "px";
    if (!made.isConnected) previous ? previous.after(made) : grid.prepend(made);
    wanted.set(matches[i], previous = made);
  }
  for (const [card, made] of shown) {
    if (!wanted.has(card)) made.remove();
  }
  shown = wanted;
}

// Every word must match. in:A9B4 or in:02000001 keeps what that landblock or record uses.
async function matching(query) {
  let found = index.cards;
  for (const word of query.toLowerCase().replace(/\bin:\s+/g, "in:").split(/\s+/).filter(Boolean)) {
    const within = /^in:(?:0x)?([0-9a-f]{1,8})$/.exec(word);
    if (within) {
      const used = reached(parseInt(within[1], 16), (await loadReferences()).uses);
      found = found.filter(card => used.has(Number(card.id)));
    } else {
      found = found.filter(card => card.words.includes(word));
    }
  }
  return found;
}

// With mayTurn, a search that finds nothing on this tab goes to one where it does.
async function refresh(mayTurn) {
  const query = search.value, found = await matching(query);
  if (query !== search.value) return;
  const byTab = tabNames.map(name => found.filter(card => card.tab === name));
  if (mayTurn && byTab[tabNames.indexOf(tab)].length === 0) tab = found[0]?.tab ?? tab;
  matches = byTab[tabNames.indexOf(tab)];
  tabNames.forEach((name, i) => {
    tabs.children[i].lastChild.textContent = byTab[i].length.toLocaleString("en");
    tabs.children[i].setAttribute("aria-pressed", name === tab);
  });
  say(matches.length ? "" : query.trim() ? `No ${tab.toLowerCase()} match.` : `These dats have no ${tab.toLowerCase()}.`);
  scrollTo(0, 0);
  layOut();
}

const update = mayTurn => refresh(mayTurn).catch(error => say(error.message));

function searchFor(query) {
  details.close();
  search.value = query;
  update(true);
}

// One record

function showDetails(card) {
  player.pause();
  const facts = element("div", {}, element("h2", {}, card.id),
    element("p", {}, `${card.type} in the ${card.dat} dat`, card.detail && ": " + card.detail));
  if (card.names.length) facts.append(element("p", {}, card.names.slice(0, 20).join(", "), card.names.length > 20 ? " and more" : ""));
  if (card.problem) facts.append(element("p", {className: "problem"}, "Warning: " + card.problem));
  if (card.sound) {
    const failed = () => facts.append(element("p", {className: "problem"}, "This browser cannot play " + card.sound));
    facts.append(element("audio", {controls: true, src: card.sound, onerror: failed}));
  }
  facts.append(element("p", {}, element("code", {}, `acdat export ${card.id.slice(2)} --out .`)));
  if (card.tab === "Models") {
    facts.append(element("button", {className: "chip", onclick: () => searchFor("in:" + card.id.slice(2))}, "Show what it uses"));
  }
  const users = element("div", {}, "Loading…");
  about.replaceChildren(element("div", {className: "summary"}, well(card, 256), facts), element("h3", {}, "Used by"), users);
  if (!details.open) details.showModal();
  details.scrollTop = 0;
  loadReferences().then(all => users.replaceChildren(...usersOf(card, all)), error => users.replaceChildren(error.message));
}

// Lists all that leads to a record, type by type.
function usersOf(card, {users, types}) {
  const groups = new Map(), direct = new Set(users.get(Number(card.id)));
  for (const id of reached(Number(card.id), users)) {
    const type = id <= lastLandblock ? "Landblock" : types[id];
    if (!groups.has(type)) groups.set(type, []);
    groups.get(type).push(id);
  }
  if (groups.size === 0) return ["No record names it. A server still may."];
  return [...groups].flatMap(([type, ids]) => {
    const indirect = ids.some(id => direct.has(id)) ? "" : ", through others";
    return [element("h4", {}, `${type}: ${ids.length.toLocaleString("en")}${indirect}`), userRow(ids)];
  });
}

function userRow(ids) {
  const row = element("div", {className: "row"}), step = cardsById.has(ids[0]) ? 10 : 40;
  const more = element("button", {className: "chip"});
  let count = 0;
  more.onclick = () => {
    more.before(...ids.slice(count, count += step).map(userElement));
    more.textContent = `${(ids.length - count).toLocaleString("en")} more`;
    if (count >= ids.length) more.remove();
  };
  row.append(more);
  more.onclick();
  return row;
}

function userElement(id) {
  if (cardsById.has(id)) return cardElement(cardsById.get(id));
  const text = id <= lastLandblock ? hex(id, 4) : idText(id);
  return element("button", {className: "chip", title: "Show what it uses", onclick: () => searchFor("in:" + text)}, text);
}

// Start

for (const name of tabNames) {
  tabs.append(element("button", {onclick: () => { tab = name; update(false); }}, name, element("small", {})));
}
search.oninput = () => update(true);
addEventListener("scroll", layOut, {passive: true});
addEventListener("resize", layOut);
document.getElementById("close").onclick = () => details.close();
details.onclose = () => about.querySelector("audio")?.pause();
details.onclick = event => {
  const box = details.getBoundingClientRect();
  const outside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
  if (outside && event.target === details) details.close();
};
update(true);
