package sprite

// named returns the shape of a name. An unknown name gets the arrow.
func named(name string) Shape {
	switch name {
	case "rock":
		return rock()
	case "flower":
		return flower()
	case "bean":
		return bean()
	case "gecko":
		return gecko().fitted()
	case "bug":
		return bug().fitted()
	case "critter":
		return critter().fitted()
	case "disc":
		return Shape{plain(dot(0, 0, 40))}
	case "square":
		return Shape{plain(rounded(0.08, Point{-42, -42}, Point{42, -42}, Point{42, 42}, Point{-42, 42}))}
	}
	if shape, ok := custom(name); ok {
		return shape
	}
	return arrow().fitted()
}

func arrow() Shape {
	return Shape{
		plain(rounded(0.1, Point{0, -48}, Point{38, 42}, Point{0, 20}, Point{-38, 42})),
		lighter(0.3, rounded(0.1, Point{0, -37}, Point{0, 14}, Point{-27, 29})),
	}
}

func rock() Shape {
	return Shape{
		lighter(0.4, rounded(0.12, Point{-44, 10}, Point{-33, -24}, Point{-6, -39}, Point{27, -31}, Point{44, -1}, Point{39, 31}, Point{4, 39}, Point{-33, 34})),
		lighter(0.56, rounded(0.1, Point{-38, 7}, Point{-29, -21}, Point{-5, -34}, Point{23, -27}, Point{21, -3}, Point{-8, 13})),
		lighter(0.3, rounded(0.1, Point{26, 1}, Point{40, 1}, Point{35, 28}, Point{4, 35}, Point{-4, 19})),
	}
}

func flower() Shape {
	return Shape{
		plain(around(5, Ellipse(0, -22, 15, 18))...),
		darker(0.16, around(5, Limb(3.5, 1.2, Point{0, -8}, Point{0, -26}))...),
		mixed([3]uint8{0xff, 0xcf, 0x3f}, 0.9, dot(0, 0, 10)),
	}
}

func bean() Shape {
	return Shape{
		plain(Limb(11, 12, Point{-12, 12}, Point{-10, -10}, Point{12, -11})),
		lighter(0.45, Limb(2, 2.5, Point{-15, 4}, Point{-12, -11}, Point{3, -14})),
	}
}

func gecko() Shape {
	var legs []Polygon
	for _, leg := range [][3]Point{
		{{-3, -16}, {-22, -10}, {-25, -26}}, {{3, -16}, {23, -12}, {26, -22}},
		{{-3, 8}, {-22, 4}, {-25, 20}}, {{3, 8}, {22, 0}, {27, 12}},
	} {
		legs = append(legs, Limb(5, 3.4, leg[:]...))
		knee, foot := leg[1], leg[2]
		for _, spread := range []float64{-65, 0, 65} {
			toe := Polygon{{(foot[0] - knee[0]) / 2, (foot[1] - knee[1]) / 2}}.Turned(spread)[0]
			legs = append(legs, Limb(1.6, 2.6, foot, Point{foot[0] + toe[0], foot[1] + toe[1]}))
		}
	}
	return Shape{
		darker(0.34, legs...),
		darker(0.22,
			Limb(8, 1.5, Point{0, 10}, Point{-6, 44}, Point{20, 54}, Point{23, 33}),
			Ellipse(0, -4, 12, 23),
			rounded(0.25, Point{-5, -49}, Point{5, -49}, Point{16, -29}, Point{6, -18}, Point{-6, -18}, Point{-16, -29}),
		),
		lighter(0.6, dot(0, -13, 3), dot(0, -3, 3.6), dot(0, 7, 3), dot(-0.5, 16, 2.2)),
		lighter(1, pair(dot(8.5, -35, 4.6))...),
		darker(1, pair(dot(8.8, -35.8, 2.6))...),
	}
}

func bug() Shape {
	return Shape{
		darker(0.78, pair(
			Limb(2.6, 2, Point{16, -8}, Point{33, -12}, Point{36, -24}),
			Limb(2.6, 2, Point{20, 8}, Point{34, 4}, Point{41, 10}),
			Limb(2.6, 2, Point{16, 22}, Point{32, 24}, Point{35, 37}),
			Limb(1.5, 2.4, Point{5, -32}, Point{6, -43}, Point{16, -44}),
			Ellipse(0, -23, 16, 14),
		)...),
		plain(Ellipse(0, 11, 27, 31)),
		darker(0.78, pair(Limb(1.3, 1.3, Point{0, -19}, Point{0, 41}), dot(12, -3, 4.6), dot(16, 14, 5.2), dot(9, 29, 4))...),
		lighter(1, pair(dot(7, -28, 3.2))...),
	}
}

func critter() Shape {
	return Shape{
		darker(0.2, pair(
			Limb(4, 4, Point{18, -2}, Point{38, -6}, Point{34, -22}),
			Limb(6, 1.8, Point{34, -24}, Point{46, -32}, Point{36, -43}),
			Limb(5, 1.8, Point{33, -24}, Point{22, -30}, Point{27, -41}),
			Limb(3.6, 2.4, Point{22, 12}, Point{40, 8}, Point{44, 20}),
			Limb(3.6, 2.4, Point{18, 22}, Point{34, 24}, Point{34, 39}),
		)...),
		lighter(0.18, Ellipse(0, 9, 29, 26)),
		lighter(0.45, Ellipse(0, 19, 16, 10)),
		lighter(1, pair(dot(10, -13, 9))...),
		darker(1, pair(dot(9.5, -15.5, 4.4))...),
	}
}
