; only: frameless
; The return address lives past slot 255, and a handler lies wholly inside the subroutine.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 302
    iconst_0
    istore 301
    jsr Sub
    jsr_w Sub
    iload 301
    i2l
    invokestatic probe/Program/log(J)V
    return
Sub:
    astore 300
Try:
    ldc "thrown"
    invokestatic probe/Program/fail(Ljava/lang/String;)I
    pop
Handled:
    iinc 301 1000
    ret 300
Handler:
    pop
    invokestatic probe/Program/p()V
    goto_w Handled
    .catch all from Try to Handled using Handler
.end method
