// A list page is empty at first, and draws its rows when they have loaded.
const rows = document.querySelector('[sim=rows]');
setTimeout(() => rows.replaceWith(rows.content), 50);
