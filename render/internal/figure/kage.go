package figure

// Kage is shader source, with no header and no uniforms, for the quads that Append makes: body gives a figure's
// premultiplied colour, and shade a shadow's coverage. Both take the vertex's source position, colour and
// custom values. The first step of body is bake.Tint.
const Kage = `
func picture(src vec2) vec4 {
	corner := floor(src-0.5) + 0.5
	f := src - corner
	return mix(
		mix(imageSrc0UnsafeAt(corner), imageSrc0UnsafeAt(corner+vec2(1, 0)), f.x),
		mix(imageSrc0UnsafeAt(corner+vec2(0, 1)), imageSrc0UnsafeAt(corner+vec2(1, 1)), f.x), f.y)
}

func body(src vec2, color, custom vec4) vec4 {
	c := picture(src)
	rgb := c.rgb + (color.rgb-vec3(1, 0, 1))*max(min(c.r, c.b)-c.g, 0)
	rgb = mix(rgb, vec3(dot(rgb, vec3(0.3, 0.55, 0.15))), min(custom.x*0.9, 0.5)) * (1 - custom.x)
	return vec4(mix(rgb, vec3(c.a), custom.y), c.a) * color.a
}

func shade(src vec2, color, custom vec4) float {
	return picture(src).a * color.a
}
`
