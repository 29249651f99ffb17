import unittest

from shop import Cart


class CartTest(unittest.TestCase):
    def test_totals(self):
        cart = Cart(owner="Li, Bo")
        total = cart.add("tea", 2)
        self.assertEqual(total, 6)
        self.assertEqual(cart.price("tea", 2), 6)
        self.assertEqual(cart.owner, "Li, Bo")  # surname first
        self.assertEqual(cart.coupon, None)
        self.assertEqual(
            cart.items(),
            ["tea", "tea"],
        )
        self.assertTrue(cart.is_open)
        self.assertEqual(cart.find("jam"), None)
