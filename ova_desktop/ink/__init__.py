"""What becomes a 20×20 image: strokes, pictures and generated letterforms."""
