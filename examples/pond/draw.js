import { HEIGHT, WIDTH } from './fish.js';

const COATS = [
  ['#f28a30', '#fff4e4'],
  ['#f6efe2', '#d9442e'],
  ['#e9b73c', '#fbe9b0'],
  ['#d9442e', '#2b2622'],
];

/** Where each fish is drawn. It glides after the fish, which moves only once a turn. */
const poses = new WeakMap();

function oval(pen, colour, x, y, across, down = across, angle = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, down, angle, 0, 2 * Math.PI);
  pen.fill();
}

function poseOf(fish, seconds) {
  const pose = poses.get(fish) ?? { x: fish.x, y: fish.y, heading: 0, stroke: fish.number };
  const [across, down] = [fish.x - pose.x, fish.y - pose.y];
  const [behind, share] = [Math.hypot(across, down), Math.min(1, 7 * seconds)];
  const turn = Math.atan2(down, across) - pose.heading;
  if (behind > 0.1) pose.heading += share * Math.atan2(Math.sin(turn), Math.cos(turn));
  pose.x += share * across;
  pose.y += share * down;
  pose.stroke += seconds * (3 + 5 * behind);
  poses.set(fish, pose);
  return pose;
}

function drawFish(pen, fish, seconds) {
  const { x, y, heading, stroke } = poseOf(fish, seconds);
  const [coat, patch] = COATS[fish.number % COATS.length];
  const sway = 0.35 * Math.sin(stroke);
  oval(pen, '#04202444', x + 0.7, y + 1.1, 2.8, 1, heading);
  pen.save();
  pen.translate(x, y);
  pen.rotate(heading);
  for (const side of [-1, 1]) {
    oval(pen, `${coat}aa`, 0.5, 1.15 * side, 0.8, 0.32, -side * (0.8 + sway / 2));
    oval(pen, `${coat}bb`, -3.4, sway + 0.4 * side, 1.1, 0.36, -sway - 0.5 * side);
  }
  oval(pen, coat, -1.4, sway / 2, 1.5, 0.55, -sway / 2);
  oval(pen, coat, 0.3, 0, 2.1, 0.95);
  oval(pen, patch, 0.7, 0.1, 0.7, 0.5, 0.4);
  oval(pen, patch, -0.8, -0.1, 0.5, 0.35);
  for (const side of [-1, 1]) oval(pen, '#1c1a17', 1.8, 0.42 * side, 0.13);
  pen.restore();
  pen.fillStyle = '#e6f4efcc';
  pen.fillText(fish.name, x, y - 3.4);
}

function drawLily(pen, { x, y }) {
  oval(pen, '#04202433', x + 0.8, y + 1.2, 6);
  pen.fillStyle = '#4f9a55e6';
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, 6, x + 0.25, x + 2 * Math.PI - 0.25);
  pen.fill();
  for (let petal = 0; petal < 4; petal++)
    oval(pen, '#f7cfe0', x - 2, y - 2, 1.7, 0.5, (petal * Math.PI) / 4);
  oval(pen, '#f3c64b', x - 2, y - 2, 0.5);
}

function drawHeron(pen, { x, y }) {
  pen.fillStyle = '#02121566';
  pen.translate(x, y);
  pen.fill(
    new Path2D(
      'M0-9 .7-6 .6-2.5Q6-6 14 0 7-.5 1.4 3L.4 10H-.4L-1.4 3Q-7-.5-14 0-6-6-.6-2.5L-.7-6Z',
    ),
  );
}

/** Paints the pond as it is, `seconds` after it was last painted. */
export function draw(pen, pond, seconds) {
  const scale = pen.canvas.width / WIDTH;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  const water = pen.createRadialGradient(WIDTH / 2, HEIGHT / 2, 5, WIDTH / 2, HEIGHT / 2, 60);
  water.addColorStop(0, '#1f7a80');
  water.addColorStop(1, '#11454d');
  pen.fillStyle = water;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(pen, { font: '1.4px system-ui', textAlign: 'center', lineWidth: 0.15 });

  for (const fish of pond.fish) drawFish(pen, fish, seconds);
  for (const ripple of pond.ripples) {
    ripple.age += seconds;
    pen.strokeStyle = `rgb(255 255 255 / ${0.6 * (1 - ripple.age)})`;
    pen.beginPath();
    pen.arc(ripple.x, ripple.y, 0.5 + 4 * ripple.age, 0, 2 * Math.PI);
    pen.stroke();
  }
  for (const lily of pond.lilies) drawLily(pen, lily);
  for (const { x, y } of pond.crumbs) oval(pen, '#ecd9a8', x, y, 0.45);
  if (pond.heron) drawHeron(pen, pond.heron);
}
