package sprite

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"strings"

	"golang.org/x/image/draw"
)

const (
	picturePrefix = "image "
	pictureSide   = 128
)

// Picture returns the name of the sprite that shows img. The name holds the
// picture itself, fitted into a square, so a sprite needs no register.
func Picture(img image.Image) string {
	square, from := image.NewNRGBA(image.Rect(0, 0, pictureSide, pictureSide)), img.Bounds()
	side := max(1, from.Dx(), from.Dy())
	size := from.Size().Mul(pictureSide).Div(side)
	to := image.Rectangle{Max: size}.Add(square.Rect.Max.Sub(size).Div(2))
	var scaler draw.Scaler = draw.CatmullRom
	if side <= pictureSide/2 { // pixel art stays sharp
		scaler = draw.NearestNeighbor
	}
	scaler.Scale(square, to, img, from, draw.Src, nil)
	var file bytes.Buffer
	png.Encode(&file, square)
	return picturePrefix + base64.StdEncoding.EncodeToString(file.Bytes())
}

// picture returns the image in a name that [Picture] made, and its PNG file.
func picture(name string) (img image.Image, file []byte, ok bool) {
	text, ok := strings.CutPrefix(name, picturePrefix)
	if !ok {
		return nil, nil, false
	}
	file, _ = base64.StdEncoding.DecodeString(text)
	if size, _ := png.DecodeConfig(bytes.NewReader(file)); size.Width != pictureSide || size.Height != pictureSide {
		return nil, nil, false
	}
	img, err := png.Decode(bytes.NewReader(file))
	return img, file, err == nil
}
