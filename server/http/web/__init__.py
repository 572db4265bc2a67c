"""What all pages share: the layout, the art, the board, the scripts' helpers and the security headers."""
