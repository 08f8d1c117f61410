// Software drawing would take all of a test machine's time. So a page gets at most 20 frames a second, and
// nothing is drawn to the screen until a screenshot asks for it. In a match, whose every frame is drawn anew,
// the engine's buffer for the screen is spared too. Baked pictures are drawn as ever.
{
	const frameMillis = 50, shotFrames = 2, shotMillis = 30000;
	const gl = WebGL2RenderingContext.prototype, request = requestAnimationFrame;
	const textureOf = new WeakMap();
	let target = null, screenTexture, inMatch = false, drawing = false, framesDrawn = 0, shown, lastFrame = 0;
	let spared = null; // the last draw to the screen, if it was left out: a menu that is still will not make another

	const before = (name, note) => {
		const real = gl[name];
		gl[name] = function (...args) {
			if (note.apply(this, args) !== false) return real.apply(this, args);
		};
	};
	before("bindFramebuffer", (_, framebuffer) => { target = framebuffer; });
	before("framebufferTexture2D", (_, __, ___, texture) => { textureOf.set(target, texture); });
	before("drawElements", function (...args) {
		if (!target) screenTexture = this.getParameter(this.TEXTURE_BINDING_2D);
		spared = drawing || target ? null : () => this.drawElements(...args);
		return drawing || Boolean(target) && !(inMatch && textureOf.get(target) === screenTexture);
	});

	window.requestAnimationFrame = (draw) => setTimeout(() => request((time) => {
		lastFrame = performance.now();
		inMatch = ["match", "result", "editor"].includes(window.ironstep?.status()?.screen);
		draw(time);
		if (drawing) spared?.();
		if (drawing && ++framesDrawn === shotFrames) shown();
	}), lastFrame + frameMillis - performance.now());

	// drawForShot draws until it is called with false. Its promise is kept once there is something to see.
	window.drawForShot = (on) => new Promise((resolve) => {
		[drawing, framesDrawn, shown] = [on, 0, resolve];
		setTimeout(resolve, on && !document.hidden && window.ironstepProbe ? shotMillis : 0);
	});
}
