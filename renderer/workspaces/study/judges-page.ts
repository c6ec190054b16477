import { policy, script, style } from 'virtual:ballot';

import type { JudgesCopy } from '#core/study/study';

/** One HTML file with a study's clips and all that is needed to vote on them. */
export function judgesPage(copy: JudgesCopy): string {
  // With no "<" in it, no title can end the element. JSON reads the escape back.
  const data = JSON.stringify(copy).replaceAll('<', String.raw`\u003c`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Who is human?</title>
<style>${style}</style>
</head>
<body>
<div id="root"><noscript>This page needs JavaScript to show its clips. Save it, then open it in a browser.</noscript></div>
<script type="application/json" id="study">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
