// Keeps the practice banner's post count up to date.
setInterval(async () => {
  document.querySelector('[sim=count]').textContent = await (await fetch('/_sim/count')).json();
}, 300);
